// libsndfile over our own files. Private to this folder.
#pragma once

#include <sndfile.h>

#include <exception>
#include <string>

#include "sim/host/input_file.hpp"
#include "sim/host/output_file.hpp"

namespace earsim {

class SoundFile {
 public:
  /// For reading. Throws InputError if the file is not audio.
  explicit SoundFile(const InputFile& input);
  /// For writing, in the rate, channels and format that `info` gives.
  SoundFile(OutputFile& output, const SF_INFO& info);
  SoundFile(const SoundFile&) = delete;
  SoundFile& operator=(const SoundFile&) = delete;
  ~SoundFile();

  SNDFILE* handle() const { return handle_; }
  const SF_INFO& info() const { return info_; }
  /// What libsndfile has noticed about the file, a line for each thing.
  std::string log() const;
  /// Throws what went wrong in our file during a libsndfile call, which an exception cannot cross.
  void rethrow_failure() const;
  void close();

 private:
  void open(int mode);
  sf_count_t size() const;
  template <typename Transfer>
  sf_count_t transfer(const Transfer& move_bytes);

  const InputFile* input_ = nullptr;
  OutputFile* output_ = nullptr;
  SF_INFO info_{};
  SNDFILE* handle_ = nullptr;
  sf_count_t position_ = 0;
  std::exception_ptr failure_;
};

}  // namespace earsim
