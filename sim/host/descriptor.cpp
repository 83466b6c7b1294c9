#include "sim/host/descriptor.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <vector>

#include "isa/text/input_error.hpp"

namespace earsim {

Descriptor Descriptor::nameless_file(const std::string& folder) {
  std::string name = folder + "/.earsim-XXXXXX";
  Descriptor file(::mkostemp(name.data(), O_CLOEXEC));
  if (file) ::unlink(name.c_str());
  return file;
}

Descriptor Descriptor::nameless_file() {
  const char* folder = std::getenv("TMPDIR");
  return nameless_file(folder != nullptr && *folder != '\0' ? folder : "/tmp");
}

std::optional<std::string> Descriptor::contents() const {
  struct stat status{};
  if (::fstat(number_, &status) != 0) return std::nullopt;
  std::string bytes(status.st_size, '\0');
  if (::pread(number_, bytes.data(), bytes.size(), 0) != status.st_size) return std::nullopt;
  return bytes;
}

bool Descriptor::close() { return number_ < 0 || ::close(std::exchange(number_, -1)) == 0; }

bool Descriptor::write_all(std::string_view bytes) const {
  while (!bytes.empty()) {
    const auto count = TEMP_FAILURE_RETRY(::write(number_, bytes.data(), bytes.size()));
    if (count < 0) return false;
    bytes.remove_prefix(count);
  }
  return true;
}

std::int64_t Descriptor::read_some(std::span<char> bytes) const {
  return TEMP_FAILURE_RETRY(::read(number_, bytes.data(), bytes.size()));
}

std::int64_t Descriptor::copy_to(const Descriptor& sink, std::uint64_t limit_bytes) const {
  std::vector<char> block(1U << 16);
  std::uint64_t total = 0;
  while (total <= limit_bytes) {
    const std::int64_t count = read_some(block);
    if (count == 0) break;
    if (count < 0 || !sink.write_all({block.data(), static_cast<std::size_t>(count)})) return -1;
    total += count;
  }
  return static_cast<std::int64_t>(total);
}

void throw_system_error(const std::string& path, std::string_view action) {
  const std::string reason = std::strerror(errno);
  throw InputError({path}, "cannot " + std::string(action) + ": " + reason);
}

}  // namespace earsim
