// The program's instructions, each analysed when it first executes.
#pragma once

#include <optional>
#include <vector>

#include "sim/check/watch/data_flow.hpp"

namespace earsim::check {

struct Site {
  bool is_analysed = false;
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

  bool is_plain(Address pc) const { return pc < sites_.size() && sites_[pc].is_plain; }
  bool is_analysed(Address pc) const { return pc < sites_.size() && sites_[pc].is_analysed; }
  const Site& operator[](Address pc) const { return sites_[pc]; }

  /// Invalidates references to sites.
  void analyse(Address pc);
  /// The firmware has written that word of the program.
  void forget(Address pc);

 private:
  cfx::InstructionWord word_at(Address address) const;
  bool takes_guard_near(Address pc, int accumulator) const;

  const ProgramMap& map_;
  Chip& chip_;
  std::vector<Site> sites_;
};

}  // namespace earsim::check
