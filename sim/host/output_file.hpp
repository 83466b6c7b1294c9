// Output files that appear whole or not at all.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "sim/host/descriptor.hpp"

namespace earsim {

/// Collects bytes in a nameless file, and puts them at the path on commit(). Without a commit
/// (an exception, Ctrl-C, a crash) the path keeps what it held. "-" is standard output; it, pipes
/// and devices get their bytes at the commit too. Every failure, a full disk among them, is an
/// InputError. Open outputs before the long work, so that a bad path is refused at once.
class OutputFile {
 public:
  /// Refuses a path that this process has read (files_read), or that another output has open.
  explicit OutputFile(std::string path);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  const std::string& path() const { return path_; }
  /// Appends. Buffered, so small pieces are cheap.
  void write(std::string_view bytes);
  /// Overwrites or extends from `offset`, for headers that are known only at the end.
  void write_at(std::uint64_t offset, std::string_view bytes);
  std::uint64_t size() const { return flushed_bytes_ + buffer_.size(); }
  void commit(std::string_view last_bytes = {});

 private:
  void spool(std::string_view bytes);
  void flush();
  void replace_file();

  std::string path_;
  /// The file to replace, with links followed. Empty for a stream.
  std::string target_;
  Descriptor spool_;
  std::string buffer_;
  std::uint64_t flushed_bytes_ = 0;
};

/// Opens, writes and commits.
void write_file(const std::string& path, std::string_view bytes);

/// Makes a folder and its parents, if they are missing. Throws InputError.
void make_folder(const std::string& path);

/// True for "-" and other names of standard output, where nothing else may then be printed.
bool is_standard_output(const std::string& path);

}  // namespace earsim
