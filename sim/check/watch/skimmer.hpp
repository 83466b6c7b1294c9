// Passes quickly over the instructions of a trail in which the checks would see nothing: those that
// meet no flaw, move no pointer, and stay inside their buffers. That is most of them. It judges
// nothing, and stops at the least doubt, which leaves that instruction to the checks proper.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "sim/check/watch/clobbers.hpp"
#include "sim/check/watch/sites.hpp"

namespace earsim::check {

class Skimmer {
 public:
  Skimmer(const ProgramMap& map, ShadowMemory& memory, const Ordering& ordering, const Races& races,
          DataFlow& data, Clobbers& clobbers)
      : map_(map),
        memory_(memory),
        ordering_(ordering),
        races_(races),
        data_(data),
        clobbers_(clobbers) {}

  void learn(Address pc, const Site& site);
  void forget(Address pc) { outlines_[pc] = {}; }

  /// Returns how many it passed over, from the first on.
  std::size_t skim(std::span<const Footprint> footprints);

 private:
  /// It is no cell, and always counts as doubtful.
  static constexpr Cells kAlways = cell_bit(kCellCount);

  struct Reach {
    enum class Kind : std::uint8_t { kNone, kLoad, kStore };
    Kind kind = Kind::kNone;
    std::uint8_t pointer = kLabel;  ///< the cell whose buffer it must stay in, if that has one
    BufferId otherwise = kNoBuffer;
  };

  /// The little of Effects that is needed here, so that a loop's worth stays in the host's cache.
  struct Outline {
    Cells reads = kAlways;
    Cells writes = 0;
    Cells pointer_sources = 0;
    Cells pointers_lost = 0;
    std::array<Reach, 2> reaches;  ///< in X and Y
  };

  const ProgramMap& map_;
  ShadowMemory& memory_;
  const Ordering& ordering_;
  const Races& races_;
  DataFlow& data_;
  Clobbers& clobbers_;
  std::vector<Outline> outlines_ = std::vector<Outline>(Sites::kAddresses);
};

}  // namespace earsim::check
