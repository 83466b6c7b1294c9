// Who has a claim on each word of shared RAM. A chain claims its operands from its launch, and the
// IOC its side of a FIFO, until the firmware knows that they are done: how fast they really were
// does not matter.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "models/chip.hpp"
#include "sim/check/watch/flaws.hpp"
#include "sim/check/watch/ordering.hpp"

namespace earsim::check {

class Races {
 public:
  Races(const Ordering& ordering, Flaws& flaws, const ProgramMap& map, Log& log, Chip& chip);

  /// Who an access of the running code to a word of shared RAM would race with, if anyone.
  Rival rival(Address address, bool write) const {
    const Rival hear = hear_rival(address, write);
    return hear ? hear : ioc_rival(address, write);
  }

  void launched(Address chain);
  void fifo_changed(const FifoEvent& event, Cycles cycle);
  /// After a write to a register of the IOC, and at the end of the input.
  void ioc_changed();

 private:
  /// The last step to claim something.
  struct Claim {
    std::uint32_t chain = 0;  ///< the number of its launch, from 1
    std::uint16_t step = 0;
    std::uint16_t launcher = 0;
  };

  struct Fifo {
    FifoState state;
    Address set_up_at = 0;
    std::array<Claim, 2> views;  ///< on its oldest word, and on its first free one
  };

  struct IocRing {
    const Fifo* fifo;
    bool is_input;
  };

  Rival claimant(const Claim& claim, Rival::Kind kind) const {
    if (claim.chain <= ordering_.known().chains) return {};
    return {kind, {Space::kX, claim.step}, claim.launcher};
  }
  Rival hear_rival(Address address, bool write) const {
    const Rival writer = claimant(writers_[address - kSharedBase], Rival::Kind::kHearWrites);
    if (writer || !write) return writer;
    return claimant(readers_[address - kSharedBase], Rival::Kind::kHearReads);
  }
  Rival ioc_rival(Address address, bool write) const;
  void claim_step(const hear::Step& step, const Claim& claim);
  void check_against_ioc(const Extent& extent, bool write, Code step);
  void check_move(const FifoEvent& event);

  const Ordering& ordering_;
  Flaws& flaws_;
  const ProgramMap& map_;
  Log& log_;
  Chip& chip_;
  std::uint32_t launches_ = 0;
  std::vector<Claim> readers_;  ///< by word of shared RAM, as are the next two
  std::vector<Claim> writers_;
  std::vector<Cycles> ioc_done_;  ///< when the IOC last filled or emptied it
  std::array<Fifo, kFifoCount> fifos_;
  std::vector<IocRing> ioc_rings_;
};

}  // namespace earsim::check
