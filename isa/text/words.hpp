// Taking text apart. Letters and numbers are ASCII, whatever the locale.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace earsim {

inline constexpr std::string_view kBlanks = " \t\r\n";

/// `text` without any of `ends` at either end.
std::string_view trimmed(std::string_view text, std::string_view ends = kBlanks);

/// Removes the first word of `text`, and the blanks around the rest. Returns it; "" if it has none.
std::string_view take_word(std::string_view& text);

/// Removes all up to the first `separator`, and that too. Returns what came before it.
std::string_view take_until(std::string_view& text, char separator);

constexpr bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }
constexpr char lower_case(char letter) {
  return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}
constexpr char upper_case(char letter) {
  return letter >= 'a' && letter <= 'z' ? static_cast<char>(letter - 'a' + 'A') : letter;
}
constexpr bool is_name_letter(char letter) {
  return is_digit(letter) || letter == '_' || lower_case(letter) != upper_case(letter);
}
std::string lower_case(std::string_view text);
std::string upper_case(std::string_view text);

/// Nothing unless all of `text` is one finite number.
std::optional<double> parse_real(std::string_view text);

}  // namespace earsim
