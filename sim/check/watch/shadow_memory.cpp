#include "sim/check/watch/shadow_memory.hpp"

#include <bit>

#include "isa/cfx/machine.hpp"

namespace earsim::check {

static_assert(kSharedBase == kMaxPrivateWords && kMaxSharedWords == kMaxPrivateWords,
              "value() takes the three RAMs for windows of one size");

ShadowMemory::ShadowMemory(const ProgramMap& map, Flaws& flaws, const Chip& chip)
    : map_(map),
      flaws_(flaws),
      windows_{chip.machine().ram[0], chip.shared_ram(), chip.machine().ram[1]},
      shadows_(kDataWords, {.flaw = kUnsetWord}),
      by_handler_(kDataWords),
      widest_(kDataWords) {
  for (const Segment& segment : map.image().segments) {
    if (segment.space == Space::kP) continue;
    std::fill_n(&shadows_[word_index(segment.space, segment.address)], segment.words.size(),
                Shadow{});
  }
  for (const LabelUse& use : map.image().label_uses) {
    if (use.space != Space::kP) shadows_[word_index(use.space, use.address)] = {map.target(use)};
  }
}

void ShadowMemory::fill(const Extent& extent) {
  const auto values = windows_[1].subspan(extent.address - kSharedBase, extent.words);
  std::uint32_t* widest = &widest_[extent.address];
  for (const Word24 value : values) {
    *widest = std::max(*widest, span_of(value));
    ++widest;
  }
  std::fill_n(&shadows_[extent.address], extent.words, Shadow{});
  std::fill_n(&by_handler_[extent.address], extent.words, 0);
}

void ShadowMemory::use(WordIndex first, Address words, Code user) {
  const std::span<const Shadow> used(&shadows_[first], words);
  std::uint32_t any = 0;  // this loop becomes vector code; a search would not
  for (const Shadow& shadow : used) any |= std::bit_cast<std::uint32_t>(shadow);
  if (std::bit_cast<Shadow>(any).flaw == kNoFlaw) return;
  while (shadows_[first].flaw == kNoFlaw) ++first;
  flaws_.report_use(shadows_[first].flaw, user, first);
}

std::vector<std::uint32_t> ShadowMemory::widest_values() const {
  std::vector<std::uint32_t> widest(map_.buffers().size());
  for (WordIndex word = 0; word < kDataWords; ++word) {
    std::uint32_t& most = widest[map_.owner(word)];
    most = std::max({most, widest_[word], span_of(value(word))});
  }
  return widest;
}

}  // namespace earsim::check
