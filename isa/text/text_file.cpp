#include "isa/text/text_file.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <memory>

#include "isa/text/input_error.hpp"

namespace earsim {
namespace {

constexpr std::size_t kMaxFileBytes = std::size_t{256} << 20;

struct FileCloser {
  void operator()(std::FILE* file) const { std::fclose(file); }
};

InputError unreadable(const std::string& path) {
  return {{path},
          errno == EISDIR ? std::string("this is a folder; name a file")
                          : std::string("cannot read the file: ") + std::strerror(errno)};
}

}  // namespace

std::string read_file(const std::string& path) {
  const std::unique_ptr<std::FILE, FileCloser> file(std::fopen(path.c_str(), "rb"));
  if (!file) throw unreadable(path);
  std::string bytes;
  std::array<char, 1 << 14> block;
  while (const std::size_t count = std::fread(block.data(), 1, block.size(), file.get())) {
    bytes.append(block.data(), count);
    if (bytes.size() > kMaxFileBytes) throw InputError({path}, "the file is larger than 256 MiB");
  }
  if (std::ferror(file.get()) != 0) throw unreadable(path);
  return bytes;
}

std::string clean_text(std::string bytes, const std::string& source) {
  if (bytes.find('\0') != std::string::npos) {
    throw InputError({source}, "this is a binary or UTF-16 file; save it as UTF-8 text");
  }
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  std::size_t length = 0;
  for (std::size_t i = bytes.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0;
       i < bytes.size(); ++i) {
    if (bytes[i] == '\r' && bytes[i + 1] == '\n') continue;
    bytes[length++] = bytes[i] == '\r' ? '\n' : bytes[i];
  }
  bytes.resize(length);
  return bytes;
}

std::string read_text_file(const std::string& path) { return clean_text(read_file(path), path); }

std::vector<std::string_view> split_lines(std::string_view text) {
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    const std::size_t length = std::min(text.find('\n'), text.size());
    lines.push_back(text.substr(0, length));
    text.remove_prefix(std::min(length + 1, text.size()));
  }
  return lines;
}

}  // namespace earsim
