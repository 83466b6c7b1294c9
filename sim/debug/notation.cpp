#include "sim/debug/notation.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <climits>
#include <cmath>

#include "isa/assembler/token.hpp"
#include "isa/text/suggest.hpp"

namespace earsim::debug {
namespace {

constexpr std::string_view kBlanks = " \t\r\n";

using assembly::lower_case;

std::optional<int> register_index(std::string_view name) {
  const std::string lower = lower_case(name);
  for (int index = 0; index < cfx::kLatch; ++index) {
    if (cfx::register_name(index) == lower) return index;
  }
  return std::nullopt;
}

/// Of "x:...", "y:..." or "p:...".
std::optional<Space> space_prefix(std::string_view text) {
  if (text.size() < 2 || text[1] != ':') return std::nullopt;
  const std::size_t index = std::string_view("xyp").find(lower_case(text.substr(0, 1)));
  return index == std::string_view::npos ? std::nullopt : std::optional(static_cast<Space>(index));
}

Trigger code_trigger(Space space, Address address) {
  return {space == Space::kP ? Trigger::Kind::kInstruction : Trigger::Kind::kHearStep, space,
          address};
}

/// The start of each piece of code, and each step, that counts in that row of the profile.
std::vector<Trigger> row_triggers(const Image& image, std::string_view row) {
  std::vector<Trigger> triggers;
  for (const Function& function : image.functions) {
    if (function.name == row) triggers.push_back(code_trigger(Space::kP, function.begin));
  }
  for (const Chain& chain : image.chains) {
    for (const ChainStep& step : chain.steps) {
      if (step.name == row) triggers.push_back(code_trigger(Space::kX, step.address));
    }
  }
  return triggers;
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
  double value = 0;
  const char* end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, value);
  if (error != std::errc() || stop != end || !std::isfinite(value)) {
    refuse(fmt::format("'{}' is no number", text));
  }
  if (text.find_first_of(".eE") == std::string_view::npos) return value;
  return std::round(std::ldexp(value, location.fraction_bits.value_or(0)));
}

}  // namespace

std::string_view trimmed(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(kBlanks), text.size()));
  return text.substr(0, text.find_last_not_of(kBlanks) + 1);
}

std::string_view take_word(std::string_view& text) {
  text = trimmed(text);
  const std::string_view word = text.substr(0, text.find_first_of(kBlanks));
  text = trimmed(text.substr(word.size()));
  return word;
}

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
  std::vector<std::string> known;
  known.reserve(image_.symbols.size());
  for (const Symbol& label : image_.symbols) known.push_back(label.name);
  refuse(fmt::format("there is no label '{}'{}", name, did_you_mean(name, known)));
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
  std::string_view index = name.substr(split + 1);
  if (name[split] == '[' && index.ends_with(']')) index.remove_suffix(1);
  found.address += parse_count(index, 0, label.words > 0 ? label.words - 1 : kAddressLimit);
  found.words = 1;
  return found;
}

Location Notation::addressed_location(Space space, std::string_view address) const {
  if (space == Space::kP) refuse("program memory has no values to show; `list` shows its source");
  if (address.starts_with('[') && address.ends_with(']')) {
    address = address.substr(1, address.size() - 2);
  }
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
  if (lower_case(text).find(":[r") != std::string::npos) {
    refuse("a condition cannot follow a pointer; give a label or an address");
  }
  result.location = location(text.substr(0, begin));
  if (result.location.words != 1) refuse("a condition tests one word; choose it as in 'name[0]'");
  result.value = compared_value(trimmed(text.substr(end)), result.location);
  return result;
}

Breakpoint Notation::breakpoint(std::string_view text) const {
  text = trimmed(text);
  std::string_view rest = text;
  const std::string_view first = take_word(rest);
  if (first.empty()) refuse("give FILE:LINE, a label, 'frame N' or 'chain NAME'");
  if (first == "chain") return chain_breakpoint(rest);
  if (first == "frame" && !rest.empty()) {
    const std::uint64_t frame = parse_count(rest, 0, UINT32_MAX);
    return {.description = fmt::format("frame {}", frame),
            .triggers = {{.kind = Trigger::Kind::kFrame, .first = frame}}};
  }
  if (const auto space = space_prefix(text)) {
    const auto address = static_cast<Address>(parse_count(text.substr(2), 0, kAddressLimit - 1));
    if (space == Space::kY) refuse("nothing runs from Y memory; use `watch` for data");
    return {.description = sources_.address_name(*space, address),
            .triggers = {code_trigger(*space, address)}};
  }
  const std::size_t colon = text.rfind(':');
  if (colon == std::string_view::npos) return label_breakpoint(text);
  return line_breakpoint(std::string(text.substr(0, colon)),
                         static_cast<int>(parse_count(text.substr(colon + 1), 1, INT_MAX)));
}

Breakpoint Notation::line_breakpoint(const std::string& file, int line) const {
  const LineCode code = sources_.code_at(sources_.file(file), line);
  Breakpoint result{.description = fmt::format("{}:{}", code.place.source, code.place.line),
                    .place = code.place};
  for (const SourceLine* start : code.starts) {
    result.triggers.push_back(code_trigger(start->space, start->address));
  }
  return result;
}

Breakpoint Notation::chain_breakpoint(std::string_view name) const {
  Breakpoint result{.description = name.empty() ? "any chain" : fmt::format("chain {}", name)};
  std::vector<std::string> known;
  for (const Chain& chain : image_.chains) {
    known.push_back(chain.name);
    if (name.empty() || chain.name == name) {
      result.triggers.push_back(code_trigger(Space::kX, chain.address));
    }
  }
  if (known.empty()) refuse("this firmware has no chains");
  if (result.triggers.empty()) {
    refuse(fmt::format("there is no chain '{}'{}", name, did_you_mean(name, known)));
  }
  return result;
}

Breakpoint Notation::label_breakpoint(std::string_view name) const {
  Breakpoint result{.description = std::string(name)};
  for (const Symbol& label : image_.symbols) {  // A local label repeats with its macro.
    if (label.name != name) continue;
    if (label.space != Space::kP && sources_.places(label.space, label.address).empty()) {
      refuse(fmt::format("'{}' is data; use `watch`", name));
    }
    result.triggers.push_back(code_trigger(label.space, label.address));
  }
  if (result.triggers.empty()) result.triggers = row_triggers(image_, name);
  if (result.triggers.empty()) refuse_label(name);
  return result;
}

Breakpoint Notation::watch(std::string_view text, bool reads, bool writes) const {
  const Location where = location(text);
  if (where.kind != Location::Kind::kMemory) refuse("only memory can be watched");
  const char* accesses = !writes ? "reads of" : reads ? "reads and writes of" : "writes to";
  Breakpoint result{.description = fmt::format("{} {}", accesses, trimmed(text))};
  for (const auto kind : {Trigger::Kind::kRead, Trigger::Kind::kWrite}) {
    if (kind == Trigger::Kind::kRead ? reads : writes) {
      result.triggers.push_back({kind, where.space, where.address, where.words});
    }
  }
  return result;
}

}  // namespace earsim::debug
