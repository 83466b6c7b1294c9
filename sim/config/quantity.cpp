#include "sim/config/quantity.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "isa/text/words.hpp"

namespace earsim {
namespace {

struct Prefix {
  std::string_view text;
  int exponent;
};

/// Largest first. Of two spellings, the first is the one that we print.
constexpr std::array kPrefixes{Prefix{"G", 9},  Prefix{"M", 6},   Prefix{"k", 3},
                               Prefix{"K", 3},  Prefix{"", 0},    Prefix{"m", -3},
                               Prefix{"µ", -6}, Prefix{"μ", -6},  Prefix{"u", -6},
                               Prefix{"n", -9}, Prefix{"p", -12}, Prefix{"f", -15}};

bool takes_prefix(std::string_view unit) {
  constexpr std::array<std::string_view, 7> kSiUnits{"Hz", "V", "W", "J", "s", "A", "Ah"};
  return std::ranges::contains(kSiUnits, unit);
}

std::optional<int> exponent_of(std::string_view suffix, std::string_view unit) {
  if (suffix.empty() || suffix == unit) return 0;
  if (unit.ends_with('s') && suffix == unit.substr(0, unit.size() - 1) && unit.size() > 2) {
    return 0;  // "1 cycle"
  }
  if (!takes_prefix(unit) || !suffix.ends_with(unit)) return std::nullopt;
  suffix.remove_suffix(unit.size());
  const auto* prefix = std::ranges::find(kPrefixes, suffix, &Prefix::text);
  return prefix == kPrefixes.end() ? std::nullopt : std::optional(prefix->exponent);
}

/// value * 10^exponent, done in decimal so that every spelling of a quantity gives the same bits.
double shift_decimal_point(double value, int exponent) {
  const std::string text = fmt::format("{:.14e}", value);
  const std::size_t mark = text.find('e');
  const std::string shifted =
      fmt::format("{}e{}", text.substr(0, mark), std::stoi(text.substr(mark + 1)) + exponent);
  std::from_chars(shifted.data(), shifted.data() + shifted.size(), value);
  return value;
}

}  // namespace

std::optional<double> parse_quantity(std::string_view text, std::string_view unit) {
  text = trimmed(text);
  if (text.starts_with('+')) text.remove_prefix(1);
  double value = 0;
  const auto [rest, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc{} || !std::isfinite(value)) return std::nullopt;
  const auto exponent = exponent_of(trimmed(text.substr(rest - text.data())), unit);
  if (!exponent) return std::nullopt;
  return *exponent == 0 ? value : shift_decimal_point(value, *exponent);
}

std::string format_quantity(double value, std::string_view unit, int significant_digits) {
  if (unit.empty()) return fmt::format("{:.{}g}", value, significant_digits);
  Prefix chosen{"", 0};
  if (takes_prefix(unit) && value != 0 && std::isfinite(value)) {
    const auto* prefix = std::ranges::find_if(kPrefixes, [&](const Prefix& candidate) {
      return std::abs(shift_decimal_point(value, -candidate.exponent)) >= 1;
    });
    chosen = prefix == kPrefixes.end() ? kPrefixes.back() : *prefix;
    value = shift_decimal_point(value, -chosen.exponent);
  }
  return fmt::format("{:.{}g} {}{}", value, significant_digits, chosen.text, unit);
}

}  // namespace earsim
