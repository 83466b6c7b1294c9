// Saturation and wrap-around on the CFX.
#pragma once

#include <span>

#include "isa/cfx/machine.hpp"
#include "models/observer.hpp"
#include "sim/check/watch/log.hpp"

namespace earsim::check {

class Saturations {
 public:
  Saturations(const ProgramMap& map, Log& log, const cfx::Machine& machine)
      : map_(map), log_(log), machine_(machine) {}

  /// The chip only counts them, so those of an interpreted instruction show when it is over.
  bool has_new() const {
    return machine_.saturations + machine_.overflows != saturations_ + overflows_;
  }
  /// Reports any that the chip has counted, but for those of a trail that has run since. `stored`
  /// is the word that the instruction stored to, or kDataWords.
  void report_new(WordIndex stored, std::span<const Footprint> since);
  void report(WordIndex stored, bool wrapped);
  /// Before an instruction that takes the high word of this accumulator alone.
  void check_high_word(int accumulator);

 private:
  const ProgramMap& map_;
  Log& log_;
  const cfx::Machine& machine_;
  std::uint64_t saturations_ = 0;  ///< as far as they have been looked at
  std::uint64_t overflows_ = 0;
};

}  // namespace earsim::check
