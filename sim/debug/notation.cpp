#include "sim/debug/notation.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "isa/text/suggest.hpp"
#include "isa/text/words.hpp"

namespace earsim::debug {
namespace {

std::optional<int> register_index(std::string_view name) {
  return cfx::register_named(lower_case(name));
}

/// "r0" of "[r0]".
std::string_view without_brackets(std::string_view text) {
  return text.starts_with('[') && text.ends_with(']') ? text.substr(1, text.size() - 2) : text;
}

/// In units of the location's lowest bit. A number with a point is in the location's format.
double compared_value(std::string_view text, const Location& location) {
  const bool is_word = location.kind == Location::Kind::kMemory ||
                       (location.kind == Location::Kind::kRegister &&
                        !cfx::is_accumulator(static_cast<int>(location.address)));
  if (text.starts_with("0x")) {
    const auto bits = static_cast<std::int64_t>(
        parse_count(text, 0, is_word ? kWordMask : (std::uint64_t{1} << kAccumulatorBits) - 1));
    return static_cast<double>(sign_extend(bits, is_word ? kWordBits : kAccumulatorBits));
  }
  const std::optional<double> value = parse_real(text);
  if (!value) refuse(fmt::format("'{}' is no number", text));
  if (text.find_first_of(".eE") == std::string_view::npos) return *value;
  return std::round(std::ldexp(*value, location.fraction_bits.value_or(0)));
}

}  // namespace

std::uint64_t parse_count(std::string_view text, std::uint64_t least, std::uint64_t most) {
  const bool hexadecimal = text.starts_with("0x");
  const char* end = text.data() + text.size();
  std::uint64_t count = 0;
  const auto [stop, error] =
      std::from_chars(text.data() + (hexadecimal ? 2 : 0), end, count, hexadecimal ? 16 : 10);
  if (error != std::errc() || stop != end || count < least || count > most) {
    refuse(fmt::format("'{}' is not a whole number from {} to {}", text, least, most));
  }
  return count;
}

std::optional<Space> space_prefix(std::string_view text) {
  if (text.size() < 2 || text[1] != ':') return std::nullopt;
  const std::size_t index = std::string_view("xyp").find(lower_case(text.substr(0, 1)));
  return index == std::string_view::npos ? std::nullopt : std::optional(static_cast<Space>(index));
}

Location label_location(const Symbol& label) {
  return {Location::Kind::kMemory, label.space, label.address, std::max<Address>(label.words, 1),
          label.fraction_bits};
}

const Symbol& Notation::symbol(std::string_view name) const {
  const auto found = std::ranges::find(image_.symbols, name, &Symbol::name);
  if (found == image_.symbols.end()) refuse_label(name);
  return *found;
}

void Notation::refuse_label(std::string_view name) const {
  refuse(fmt::format("there is no label '{}'{}", name,
                     did_you_mean(name, image_.symbols, &Symbol::name)));
}

Location Notation::named_location(std::string_view name) const {
  if (const auto index = register_index(name)) {
    Location found{.kind = Location::Kind::kRegister, .address = static_cast<Address>(*index)};
    if (*index < cfx::kA0) found.fraction_bits = kFractionBits;
    if (cfx::is_accumulator(*index)) found.fraction_bits = kFractionBits + kWordBits;
    return found;
  }
  if (name == "$frame") return {.kind = Location::Kind::kFrame};
  if (name == "$cycle") return {.kind = Location::Kind::kCycle};
  for (const DeviceRegister& device : device_registers()) {
    if (device.name == name) return {.address = device.address};
  }
  const std::size_t split = std::min(name.find_first_of("[+"), name.size());
  const Symbol& label = symbol(name.substr(0, split));
  if (label.space == Space::kP) refuse(fmt::format("'{}' is code, and has no value", label.name));
  Location found = label_location(label);
  if (split == name.size()) return found;
  const std::string_view index =
      name[split] == '+' ? name.substr(split + 1) : without_brackets(name.substr(split));
  found.address += parse_count(index, 0, label.words > 0 ? label.words - 1 : kAddressLimit);
  found.words = 1;
  return found;
}

Location Notation::addressed_location(Space space, std::string_view address) const {
  if (space == Space::kP) refuse("program memory has no values to show; `list` shows its source");
  address = without_brackets(address);
  Location found{.space = space};
  if (const auto index = register_index(address)) {
    found.address = now_.registers.get(*index) & kWordMask;
  } else if (address.empty() || (address[0] >= '0' && address[0] <= '9')) {
    found.address = parse_count(address, 0, kAddressLimit - 1);
  } else {
    const Location named = named_location(address);
    if (named.kind != Location::Kind::kMemory || named.space != space) {
      refuse(fmt::format("'{}' is not in that memory", address));
    }
    found.address = named.address;
  }
  if (const Symbol* label = sources_.owner(space, found.address)) {
    found.fraction_bits = label->fraction_bits;
  }
  return found;
}

Location Notation::location(std::string_view text) const {
  const std::string_view name = take_word(text);
  if (name.empty()) refuse("give a register, a label or an address such as x:0x10");
  const std::optional<Space> space = space_prefix(name);
  Location found = space ? addressed_location(*space, name.substr(2)) : named_location(name);
  const bool in_memory = found.kind == Location::Kind::kMemory;
  while (!text.empty()) {
    const std::string_view word = take_word(text);
    if (word.starts_with('q') || word.starts_with('Q')) {
      found.fraction_bits = static_cast<int>(parse_count(word.substr(1), 0, 63));
    } else {
      found.words = parse_count(word, 1, in_memory ? kDeviceBase : 1);
    }
  }
  for (Address index = 0; in_memory && index < found.words; ++index) {
    if (now_.word(found.space, found.address + index)) continue;
    refuse("there is no memory at " + sources_.address_name(found.space, found.address + index));
  }
  return found;
}

Condition Notation::condition(std::string_view text) const {
  constexpr std::string_view kSigns = "<>=!";
  const std::size_t begin = std::min(text.find_first_of(kSigns), text.size());
  const std::size_t end = std::min(text.find_first_not_of(kSigns, begin), text.size());
  const std::string_view sign = text.substr(begin, end - begin);
  Condition result{.less = sign == "<" || sign == "<=" || sign == "!=",
                   .equal = sign == "==" || sign == "<=" || sign == ">=",
                   .greater = sign == ">" || sign == ">=" || sign == "!="};
  if (!result.less && !result.equal && !result.greater) {
    refuse("a condition is a location, one of == != < <= > >=, and a number, as in 'a0 > 0.5'");
  }
  std::string_view tested = text.substr(0, begin);
  const std::string_view name = take_word(tested);
  if (space_prefix(name) && register_index(without_brackets(name.substr(2)))) {
    refuse("a condition cannot follow a pointer; give a label or an address");
  }
  result.location = location(text.substr(0, begin));
  if (result.location.words != 1) refuse("a condition tests one word; choose it as in 'name[0]'");
  result.value = compared_value(trimmed(text.substr(end)), result.location);
  return result;
}

}  // namespace earsim::debug
