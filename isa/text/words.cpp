#include "isa/text/words.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

namespace earsim {

std::string_view trimmed(std::string_view text, std::string_view ends) {
  text.remove_prefix(std::min(text.find_first_not_of(ends), text.size()));
  return text.substr(0, text.find_last_not_of(ends) + 1);
}

std::string_view take_word(std::string_view& text) {
  text = trimmed(text);
  const std::string_view word = text.substr(0, text.find_first_of(kBlanks));
  text = trimmed(text.substr(word.size()));
  return word;
}

std::string_view take_until(std::string_view& text, char separator) {
  const std::string_view piece = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(piece.size() + 1, text.size()));
  return piece;
}

std::string lower_case(std::string_view text) {
  std::string lowered(text);
  for (char& letter : lowered) letter = lower_case(letter);
  return lowered;
}

std::string upper_case(std::string_view text) {
  std::string raised(text);
  for (char& letter : raised) letter = upper_case(letter);
  return raised;
}

std::optional<double> parse_real(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  double value = 0;
  const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || stop != text.data() + text.size() || !std::isfinite(value))
    return std::nullopt;
  return value;
}

}  // namespace earsim
