// What the checks know of each word of RAM.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "models/chip.hpp"
#include "sim/check/watch/flaws.hpp"

namespace earsim::check {

/// What the checks know of a value.
struct Shadow {
  BufferId buffer = kNoBuffer;  ///< that it points into
  FlawId flaw = kNoFlaw;

  bool is_blank() const { return std::bit_cast<std::uint32_t>(*this) == 0; }
};

/// Orders words by the room that they need: 0, -1, 1, -2 and so on.
constexpr std::uint32_t span_of(Word24 value) {
  return static_cast<std::uint32_t>(value * 2 ^ value >> 31);
}

class ShadowMemory {
 public:
  ShadowMemory(const ProgramMap& map, Flaws& flaws, const Chip& chip);

  Shadow& operator[](WordIndex word) { return shadows_[word]; }
  bool written_by_handler(WordIndex word) const { return by_handler_[word] != 0; }

  /// For a store of the CFX. Every value is either overwritten or still there at the end, so
  /// measuring the old ones misses none.
  void overwrite(WordIndex word, Word24 old_value, bool by_handler) {
    shadows_[word] = {};
    by_handler_[word] = by_handler ? 1 : 0;
    widest_[word] = std::max(widest_[word], span_of(old_value));
  }
  /// HEAR or the IOC puts good values there.
  void fill(const Extent& extent);
  /// Reports the first word of these that has a flaw.
  void use(WordIndex first, Address words, Code user);

  /// For each buffer, the span_of() the widest value that it has held.
  std::vector<std::uint32_t> widest_values() const;

  /// 0 where there is no RAM.
  Word24 value(WordIndex word) const {
    const std::span<const Word24> ram = windows_[word / kMaxPrivateWords];
    return word % kMaxPrivateWords < ram.size() ? ram[word % kMaxPrivateWords] : 0;
  }

 private:
  const ProgramMap& map_;
  Flaws& flaws_;
  std::array<std::span<const Word24>, 3> windows_;  ///< X, shared and Y
  std::vector<Shadow> shadows_;
  std::vector<std::uint16_t> by_handler_;  ///< not bytes, whose stores could alias anything
  std::vector<std::uint32_t> widest_;
};

}  // namespace earsim::check
