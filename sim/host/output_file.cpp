#include "sim/host/output_file.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <filesystem>
#include <random>
#include <set>

#include "isa/text/input_error.hpp"
#include "sim/host/input_file.hpp"

namespace earsim {
namespace {

constexpr std::size_t kOutputBufferBytes = 1U << 16;
constexpr std::string_view kWriteAction = "write the file";

std::set<std::string>& open_targets() {
  static std::set<std::string> targets;
  return targets;
}

bool same_file(const struct stat& left, const struct stat& right) {
  return left.st_dev == right.st_dev && left.st_ino == right.st_ino;
}

void refuse_if_input(const std::string& path) {
  struct stat output{};
  if (::stat(path.c_str(), &output) != 0) return;
  for (const std::string& name : files_read()) {
    struct stat input{};
    const int failed = name == "-" ? ::fstat(STDIN_FILENO, &input) : ::stat(name.c_str(), &input);
    if (failed == 0 && same_file(input, output)) {
      throw InputError({path}, "this output is also an input; choose another name");
    }
  }
}

/// Whether the path names something to write into, rather than a file to replace.
bool is_stream(const std::string& path) {
  struct stat status{};
  return is_standard_output(path) || path == "/dev/stderr" || path.starts_with("/dev/fd/") ||
         (::stat(path.c_str(), &status) == 0 && !S_ISREG(status.st_mode));
}

Descriptor open_stream(const std::string& path) {
  if (!is_standard_output(path)) return Descriptor(::open(path.c_str(), O_WRONLY | O_APPEND));
  return Descriptor(std::fflush(stdout) == 0 ? ::dup(STDOUT_FILENO) : -1);
}

/// While this lives, Ctrl-C and the like wait.
class SignalsHeld {
 public:
  SignalsHeld() {
    sigset_t all;
    ::sigfillset(&all);
    ::pthread_sigmask(SIG_BLOCK, &all, &before_);
  }
  SignalsHeld(const SignalsHeld&) = delete;
  SignalsHeld& operator=(const SignalsHeld&) = delete;
  ~SignalsHeld() { ::pthread_sigmask(SIG_SETMASK, &before_, nullptr); }

 private:
  sigset_t before_{};
};

}  // namespace

OutputFile::OutputFile(std::string path) : path_(std::move(path)) {
  if (path_.empty()) throw InputError({"earsim"}, "the name of an output file is empty");
  if (is_folder(path_) || path_.ends_with('/')) {
    throw InputError({path_}, "this is a folder; name a file");
  }
  if (is_stream(path_)) {
    spool_ = Descriptor::nameless_file();
    if (!spool_) throw_system_error(path_, "make a temporary file");
    return;
  }
  refuse_if_input(path_);
  // Renaming would replace a read-only file, which its owner meant to keep.
  if (::access(path_.c_str(), W_OK) != 0 && errno != ENOENT) {
    throw_system_error(path_, kWriteAction);
  }
  std::error_code error;
  const auto target = std::filesystem::weakly_canonical(std::filesystem::absolute(path_), error);
  if (error) throw InputError({path_}, "cannot write the file: " + error.message());
  spool_ = Descriptor::nameless_file(target.parent_path());
  if (!spool_) throw_system_error(path_, kWriteAction);
  if (!open_targets().insert(target).second) {
    throw InputError({path_}, "two outputs have this name; give each its own");
  }
  target_ = target;
}

OutputFile::~OutputFile() { open_targets().erase(target_); }

void OutputFile::write(std::string_view bytes) {
  buffer_ += bytes;
  if (buffer_.size() >= kOutputBufferBytes) flush();
}

void OutputFile::write_at(std::uint64_t offset, std::string_view bytes) {
  if (offset == size()) return write(bytes);
  flush();
  ::lseek(spool_.number(), static_cast<off_t>(offset), SEEK_SET);
  spool(bytes);
  flushed_bytes_ = ::lseek(spool_.number(), 0, SEEK_END);
}

void OutputFile::spool(std::string_view bytes) {
  if (spool_.write_all(bytes)) return;
  throw_system_error(path_, target_.empty() ? "write a temporary file in TMPDIR" : kWriteAction);
}

void OutputFile::flush() {
  spool(buffer_);
  flushed_bytes_ += buffer_.size();
  buffer_.clear();
}

void OutputFile::commit(std::string_view last_bytes) {
  write(last_bytes);
  flush();
  ::lseek(spool_.number(), 0, SEEK_SET);
  if (target_.empty()) {
    Descriptor stream = open_stream(path_);
    if (!stream || spool_.copy_to(stream) < 0 || !stream.close()) {
      throw_system_error(path_, kWriteAction);
    }
  } else {
    replace_file();
  }
  spool_.close();
}

void OutputFile::replace_file() {
  refuse_if_input(path_);
  // Random, since processes on several hosts may write into one shared folder.
  const std::string part = std::filesystem::path(target_).replace_filename(
      fmt::format(".earsim-{}-{:x}.part", ::getpid(), std::random_device()()));
  const SignalsHeld held;  // or an interrupted copy would leave that file behind
  Descriptor file(::open(part.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
  if (!file) throw_system_error(path_, kWriteAction);
  if (struct stat old{}; ::stat(target_.c_str(), &old) == 0) ::fchmod(file.number(), old.st_mode);
  if (spool_.copy_to(file) >= 0 && file.close() && ::rename(part.c_str(), target_.c_str()) == 0) {
    return;
  }
  const int cause = errno;
  ::unlink(part.c_str());
  errno = cause;
  throw_system_error(path_, kWriteAction);
}

void write_file(const std::string& path, std::string_view bytes) { OutputFile(path).commit(bytes); }

void make_folder(const std::string& path) {
  std::error_code error;
  std::filesystem::create_directories(path, error);
  if (error) throw InputError({path}, "cannot make the folder: " + error.message());
}

bool is_standard_output(const std::string& path) {
  return path == "-" || path == "/dev/stdout" || path == "/dev/fd/1" || path == "/proc/self/fd/1";
}

}  // namespace earsim
