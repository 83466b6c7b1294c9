#include "isa/text/text_file.hpp"

#include <algorithm>

#include "isa/text/input_error.hpp"

namespace earsim {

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
