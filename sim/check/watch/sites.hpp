// The program's instructions, each analysed when it first executes.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "sim/check/watch/data_flow.hpp"

namespace earsim::check {

struct Site {
  bool is_plain = false;  ///< following its data is all that there is to do
  /// The accumulator whose high word it takes, if nothing takes the guard bits with it.
  std::optional<int> drops_guard_of;
  Instruction instruction;
  /// For a conditional move: what it does when cc is negative, zero and positive.
  std::vector<Instruction> by_sign;

  const Instruction& under(std::int64_t cc) const {
    return by_sign.empty() ? instruction : by_sign[cc < 0 ? 0 : cc == 0 ? 1 : 2];
  }
};

class Sites {
 public:
  Sites(const ProgramMap& map, Chip& chip) : map_(map), chip_(chip) {}

  /// A core that runs off the end of the largest program memory stops at the address after it.
  static constexpr Address kAddresses = kMaxProgramWords + 1;

  /// Null until it is analysed.
  const Site* find(Address pc) const { return sites_[pc].get(); }
  const Site& analyse(Address pc);
  /// The firmware has written that word of the program.
  void forget(Address pc) { sites_[pc].reset(); }
  /// Whether checking the instruction takes more of the chip's state than a footprint has.
  bool needs_registers(Address pc) const;

 private:
  cfx::InstructionWord word_at(Address address) const;
  std::optional<int> dropped_guard(Address pc, const Effects& effects) const;
  bool takes_guard_near(Address pc, int accumulator) const;

  const ProgramMap& map_;
  Chip& chip_;
  std::vector<std::unique_ptr<Site>> sites_{kAddresses};
};

}  // namespace earsim::check
