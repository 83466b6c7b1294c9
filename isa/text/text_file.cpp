#include "isa/text/text_file.hpp"

#include <utility>

#include "isa/text/input_error.hpp"
#include "isa/text/unicode.hpp"
#include "isa/text/words.hpp"

namespace earsim {

std::string clean_text(std::string bytes, const std::string& source) {
  bytes = as_utf8(std::move(bytes));
  if (bytes.contains('\0')) {
    throw InputError({source}, "this is a binary file, or unmarked UTF-16; save it as UTF-8 text");
  }
  std::size_t length = 0;
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    if (bytes[i] == '\r' && bytes[i + 1] == '\n') continue;
    bytes[length++] = bytes[i] == '\r' ? '\n' : bytes[i];
  }
  bytes.resize(length);
  return bytes;
}

std::vector<std::string_view> split_lines(std::string_view text) {
  std::vector<std::string_view> lines;
  while (!text.empty()) lines.push_back(take_until(text, '\n'));
  return lines;
}

}  // namespace earsim
