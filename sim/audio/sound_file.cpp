#include "sim/audio/sound_file.hpp"

#include <cstdio>
#include <cstring>
#include <utility>

#include "isa/text/input_error.hpp"

namespace earsim {

SoundFile::SoundFile(const InputFile& input) : input_(&input) {
  if (input.size() == 0) throw InputError({input.path()}, "the file is empty");
  open(SFM_READ);
  if (handle_ == nullptr) {
    throw InputError({input.path()}, std::string("cannot read this as audio (WAV, FLAC, AIFF, NIST "
                                                 "SPHERE, MP3 or Ogg): ") +
                                         sf_strerror(nullptr));
  }
}

SoundFile::SoundFile(OutputFile& output, const SF_INFO& info) : output_(&output), info_(info) {
  open(SFM_WRITE);
  if (handle_ == nullptr) {
    throw InputError({output.path()}, std::string("cannot write audio: ") + sf_strerror(nullptr));
  }
}

SoundFile::~SoundFile() {
  if (handle_ != nullptr) sf_close(handle_);
}

sf_count_t SoundFile::size() const {
  return static_cast<sf_count_t>(input_ != nullptr ? input_->size() : output_->size());
}

template <typename Transfer>
sf_count_t SoundFile::transfer(const Transfer& move_bytes) {
  try {
    const auto count = static_cast<sf_count_t>(move_bytes());
    position_ += count;
    return count;
  } catch (...) {
    failure_ = std::current_exception();
    return 0;
  }
}

void SoundFile::open(int mode) {
  static constexpr auto self = [](void* user) -> SoundFile& {
    return *static_cast<SoundFile*>(user);
  };
  SF_VIRTUAL_IO callbacks{
      .get_filelen = [](void* user) { return self(user).size(); },
      .seek =
          [](sf_count_t offset, int whence, void* user) {
            SoundFile& file = self(user);
            if (whence == SEEK_CUR) offset += file.position_;
            if (whence == SEEK_END) offset += file.size();
            return offset < 0 ? -1 : file.position_ = offset;
          },
      .read = [](void* bytes, sf_count_t count, void* user) -> sf_count_t {
        SoundFile& file = self(user);
        if (file.input_ == nullptr) return 0;
        const std::span span(static_cast<char*>(bytes), count);
        return file.transfer([&] { return file.input_->read_at(file.position_, span); });
      },
      .write =
          [](const void* bytes, sf_count_t count, void* user) {
            SoundFile& file = self(user);
            const std::string_view text(static_cast<const char*>(bytes), count);
            return file.transfer([&] {
              file.output_->write_at(file.position_, text);
              return count;
            });
          },
      .tell = [](void* user) { return self(user).position_; }};
  handle_ = sf_open_virtual(&callbacks, mode, &info_, this);
  if (handle_ == nullptr) rethrow_failure();
}

std::string SoundFile::log() const {
  std::string text(1U << 14, '\0');
  sf_command(handle_, SFC_GET_LOG_INFO, text.data(), static_cast<int>(text.size()));
  text.resize(std::strlen(text.c_str()));
  return text;
}

void SoundFile::rethrow_failure() const {
  if (failure_) std::rethrow_exception(failure_);
}

void SoundFile::close() {
  sf_close(std::exchange(handle_, nullptr));
  rethrow_failure();
}

}  // namespace earsim
