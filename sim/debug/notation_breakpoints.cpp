// The part of Notation that says where to stop.
#include <fmt/core.h>

#include <climits>

#include "isa/text/suggest.hpp"
#include "isa/text/words.hpp"
#include "sim/debug/notation.hpp"

namespace earsim::debug {
namespace {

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

}  // namespace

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
