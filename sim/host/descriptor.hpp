// An owned POSIX file descriptor, and the loops that every use of one needs.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>

namespace earsim {

class Descriptor {
 public:
  explicit Descriptor(int number = -1) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor() { close(); }

  /// A new file in `folder` that has no name, so that no kind of exit can leave it behind.
  static Descriptor nameless_file(const std::string& folder);
  /// The same in the system's folder for temporary files.
  static Descriptor nameless_file();

  int number() const { return number_; }
  explicit operator bool() const { return number_ >= 0; }

  /// All of a regular file; nothing on failure.
  std::optional<std::string> contents() const;

  // These return false or -1 on failure, with the cause in errno.
  bool close();
  bool write_all(std::string_view bytes) const;
  std::int64_t read_some(std::span<char> bytes) const;
  /// Copies from the current position to the end, or until more than `limit_bytes` have passed.
  std::int64_t copy_to(const Descriptor& sink, std::uint64_t limit_bytes = UINT64_MAX) const;

 private:
  int number_;
};

/// Throws InputError "path: error: cannot ACTION: " + the text of errno.
[[noreturn]] void throw_system_error(const std::string& path, std::string_view action);

}  // namespace earsim
