#include "sim/check/program_map.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>

#include "sim/run/deadline.hpp"

namespace earsim::check {

ProgramMap::ProgramMap(const Image& image) : image_(image), owners_(kDataWords, kNoBuffer) {
  for (const Symbol& symbol : image.symbols) {
    if (symbol.space == Space::kP || symbol.words == 0) continue;
    const WordIndex first = word_index(symbol.space, symbol.address);
    std::fill_n(owners_.begin() + first, symbol.words, static_cast<BufferId>(buffers_.size()));
    buffers_.push_back({&symbol, first, symbol.words});
  }
  for (const LabelUse& use : image.label_uses) {
    if (use.space == Space::kP) label_uses_[use.address] = &use;
  }
  for (const SourceLine& line : image.lines) lines_[{line.space, line.address}] = &line;
  for (const Mark& mark : image.marks) {
    if (mark.kind == Mark::Kind::kSaturates) saturating_.push_back({mark.space, mark.address});
  }
  std::ranges::sort(saturating_, std::less());
  add_routines();
}

void ProgramMap::add_routines() {
  for (const Chain& chain : image_.chains) routines_[{Space::kX, chain.address}] = &chain.name;
  Address taken = 0;  // a label inside a function starts no routine
  for (const Symbol& symbol : image_.symbols) {
    const bool local = symbol.name.contains('@');
    if (symbol.space != Space::kP || local || symbol.address < taken) continue;
    routines_[{Space::kP, symbol.address}] = &symbol.name;
    taken = symbol.address + symbol.words;
  }
}

BufferId ProgramMap::target(const LabelUse& use) const {
  if (use.symbol == LabelUse::kDistance) return kAnyBuffer;
  const Symbol& symbol = image_.symbols[use.symbol];
  if (symbol.space == Space::kP) return kNoBuffer;
  if (symbol.words > 0) return owner(word_index(symbol.space, symbol.address));
  // A label without words may end a buffer, or start a group of them. Only `end - 1` is clear.
  const bool below = use.value >= 0 && use.value < symbol.address;
  return below ? owner(word_index(symbol.space, static_cast<Address>(use.value))) : kAnyBuffer;
}

bool ProgramMap::starts_group(Address address) const {
  return std::ranges::any_of(image_.symbols, [&](const Symbol& symbol) {
    return symbol.space == Space::kX && symbol.address == address && symbol.words == 0;
  });
}

const LabelUse* ProgramMap::label_use(Address instruction) const {
  const auto found = label_uses_.find(instruction);
  return found == label_uses_.end() ? nullptr : found->second;
}

const SourceLine* ProgramMap::line(Code code) const {
  const auto found = lines_.find(code);
  return found == lines_.end() ? nullptr : found->second;
}

Place ProgramMap::place(Code code) const { return source_place(image_, code.space, code.address); }

std::string ProgramMap::routine(Code code) const {
  const auto after = routines_.upper_bound(code);
  if (after == routines_.begin()) return "";
  const auto& [start, name] = *std::prev(after);
  return start.space == code.space ? *name : "";
}

bool ProgramMap::may_saturate(Code code) const {
  return std::ranges::binary_search(saturating_, code, std::less());
}

std::string ProgramMap::name(BufferId buffer, WordIndex word) const {
  if (const Symbol* symbol = buffers_[buffer].symbol) return symbol->name;
  return word < kFirstYWord ? fmt::format("X:0x{:04X}", word)
                            : fmt::format("Y:0x{:04X}", word - kFirstYWord);
}

std::string ProgramMap::element(BufferId buffer, WordIndex word) const {
  const auto& [symbol, first, words] = buffers_[buffer];
  if (symbol == nullptr || (words == 1 && word == first)) return name(buffer, word);
  return fmt::format("{}[{}]", symbol->name, std::int64_t{word} - first);
}

}  // namespace earsim::check
