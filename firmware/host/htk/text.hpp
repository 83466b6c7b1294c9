// Words and numbers as HTK's files spell them.
#pragma once

#include <algorithm>
#include <charconv>
#include <cmath>
#include <optional>
#include <string>
#include <string_view>

namespace earsim::host {

inline constexpr std::string_view kHtkBlanks = " \t\r\n";

/// Keywords may be in either case.
inline std::string htk_keyword(std::string_view text) {
  std::string keyword(text);
  for (char& letter : keyword) {
    if (letter >= 'a' && letter <= 'z') letter -= 'a' - 'A';
  }
  return keyword;
}

/// Nothing unless all of `text` is one finite number.
inline std::optional<double> htk_number(std::string_view text) {
  if (text.starts_with('+')) text.remove_prefix(1);
  double value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || end != text.data() + text.size() || !std::isfinite(value)) {
    return std::nullopt;
  }
  return value;
}

}  // namespace earsim::host
