#include "sim/config/settings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <stdexcept>

#include "isa/text/suggest.hpp"
#include "isa/text/words.hpp"
#include "sim/config/quantity.hpp"

namespace earsim {
namespace {

using Type = Declaration::Type;

std::optional<double> parse_boolean(std::string_view text) {
  constexpr std::array<std::string_view, 8> kFalseThenTrue{"false", "true", "no", "yes",
                                                           "off",   "on",   "0",  "1"};
  const auto* found = std::ranges::find(kFalseThenTrue, lower_case(text));
  if (found == kFalseThenTrue.end()) return std::nullopt;
  return (found - kFalseThenTrue.begin()) % 2;
}

std::optional<double> parse_untested(const Declaration& declaration, std::string_view text) {
  if (declaration.type == Type::kBoolean) return parse_boolean(text);
  if (declaration.type != Type::kChoice) return parse_quantity(text, declaration.unit);
  const auto found = std::ranges::find(declaration.choices, text);
  if (found == declaration.choices.end()) return std::nullopt;
  return found - declaration.choices.begin();
}

std::string expectation(const Declaration& declaration) {
  if (declaration.type == Type::kBoolean) return "true or false";
  if (declaration.type == Type::kChoice) return "one of " + declaration.range();
  std::string kind = declaration.type == Type::kInteger ? "a whole number" : "a number";
  const std::string range = declaration.range();
  // "A whole number" would seem to rule out 1.28 MHz.
  if (declaration.type == Type::kInteger && declaration.unit == "Hz") {
    kind = "a frequency in whole Hz, written like 2.56MHz or 16 kHz";
  }
  if (!range.empty()) return fmt::format("{}, {}", kind, range);
  return declaration.unit.empty() ? kind : fmt::format("{} in {}", kind, declaration.unit);
}

}  // namespace

std::string_view basis_name(Basis basis) {
  constexpr std::array<std::string_view, 4> kNames{"executed", "published", "fitted", "assumed"};
  return kNames.at(static_cast<std::size_t>(basis));
}

double Declaration::parse(std::string_view text, const Place& place) const {
  const std::optional<double> value = parse_untested(*this, text);
  if (!zero_word.empty() && (text == zero_word || value == 0)) return 0;
  const bool numeric = type == Type::kInteger || type == Type::kReal;
  const bool valid = value && (!numeric || (*value >= min && *value <= max)) &&
                     (type != Type::kInteger || *value == std::floor(*value));
  if (valid) return *value;
  throw InputError(place,
                   fmt::format("'{}' cannot be '{}'; give {}", key, text, expectation(*this)));
}

std::string Declaration::format(double value) const {
  if (type == Type::kBoolean) return value != 0 ? "true" : "false";
  if (type == Type::kChoice) return choices.at(static_cast<std::size_t>(value));
  if (value == 0 && !zero_word.empty()) return zero_word;
  const bool singular = value == 1 && unit.size() > 2 && unit.ends_with('s');
  return format_quantity(value, singular ? unit.substr(0, unit.size() - 1) : unit);
}

std::string Declaration::range() const {
  if (type == Type::kBoolean) return "true, false";
  if (type == Type::kChoice) return fmt::format("{}", fmt::join(choices, ", "));
  if (std::isinf(min) && std::isinf(max)) return "";
  if (std::isinf(max)) return format(min) + " or more";
  if (std::isinf(min)) return format(max) + " or less";
  return fmt::format("{} to {}{}", format(min), format(max),
                     zero_word.empty() ? "" : ", or " + zero_word);
}

Assignment parse_assignment(std::string_view text, const Place& place) {
  const std::size_t equals = text.find('=');
  if (equals == std::string_view::npos || equals == 0) {
    throw InputError(place, fmt::format("'{}' is not of the form KEY=VALUE", text));
  }
  return {std::string(trimmed(text.substr(0, equals))), std::string(text.substr(equals + 1)),
          place};
}

void Settings::declare(Declaration declaration) {
  if (find(declaration.key) != nullptr) {
    throw std::logic_error("setting declared twice: " + declaration.key);
  }
  settings_.push_back({.declaration = std::move(declaration)});
}

Setting& Settings::set(const Assignment& assignment, Layer layer) {
  Setting& setting = settings_[&named(assignment.key, assignment.place) - settings_.data()];
  setting.value = setting.declaration.parse(assignment.value, assignment.place);
  setting.layer = layer;
  setting.origin = assignment.place;
  setting.basis = Basis::kAssumed;
  setting.note.clear();
  for (Setting& other : settings_) {
    if (other.layer != Layer::kUnset || other.declaration.follows != assignment.key) continue;
    other.value = setting.value;
    other.origin = {"as " + assignment.key};
  }
  return setting;
}

const Setting* Settings::find(std::string_view key) const {
  for (const Setting& setting : settings_) {
    if (setting.declaration.key == key) return &setting;
  }
  return nullptr;
}

const Setting& Settings::named(std::string_view key, const Place& place) const {
  if (const Setting* setting = find(key)) return *setting;
  std::vector<std::string> keys;
  keys.reserve(settings_.size());
  for (const Setting& setting : settings_) keys.push_back(setting.declaration.key);
  // People leave out the group, as in "mfcc" for "firmware.mfcc".
  const auto grouped = std::ranges::find_if(
      keys, [&](const std::string& whole) { return whole.ends_with(fmt::format(".{}", key)); });
  const std::string hint = did_you_mean(grouped == keys.end() ? key : *grouped, keys);
  throw InputError(place, fmt::format("unknown key '{}'{}", key,
                                      hint.empty() ? "; `earsim config` lists the keys" : hint));
}

const Setting& Settings::at(std::string_view key) const {
  if (const Setting* setting = find(key)) return *setting;
  throw std::logic_error(fmt::format("setting not declared: {}", key));
}

}  // namespace earsim
