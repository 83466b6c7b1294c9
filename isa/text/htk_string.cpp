#include "isa/text/htk_string.hpp"

#include <fmt/core.h>

#include <charconv>

namespace earsim {
namespace {

/// Removes one character of a name, or one escape.
char take_htk_letter(std::string_view& text) {
  constexpr int kOctalDigits = 3;
  if (text[0] == '\\' && text.size() > 1) {
    text.remove_prefix(1);
    const std::string_view digits = text.substr(0, kOctalDigits);
    unsigned byte = 0;
    const char* const stop = std::from_chars(digits.begin(), digits.end(), byte, 8).ptr;
    if (stop - digits.begin() == kOctalDigits) {
      text.remove_prefix(kOctalDigits);
      return static_cast<char>(byte);
    }
  }
  const char letter = text[0];
  text.remove_prefix(1);
  return letter;
}

}  // namespace

std::optional<std::string> take_htk_string(std::string_view& text, std::string_view ends) {
  const bool quoted = text.starts_with('"') || text.starts_with('\'');
  if (quoted) {
    ends = text.substr(0, 1);
    text.remove_prefix(1);
  }
  std::string name;
  while (!text.empty() && !ends.contains(text[0])) name += take_htk_letter(text);
  if (!quoted) return name;
  if (text.empty()) return std::nullopt;
  text.remove_prefix(1);
  return name;
}

std::string htk_string(std::string_view name) {
  std::string quoted = "\"";
  for (const unsigned char letter : name) {
    if (letter == '"' || letter == '\\') quoted += '\\';
    quoted += letter < ' ' ? fmt::format("\\{:03o}", letter) : std::string(1, letter);
  }
  return quoted + '"';
}

}  // namespace earsim
