// Saturation and wrap-around on the CFX.
#pragma once

#include "isa/cfx/machine.hpp"
#include "sim/check/watch/log.hpp"

namespace earsim::check {

class Saturations {
 public:
  Saturations(const ProgramMap& map, Log& log, const cfx::Machine& machine)
      : map_(map), log_(log), machine_(machine) {}

  /// The chip only counts them, so each shows when its instruction is over.
  bool has_new() const {
    return machine_.saturations + machine_.overflows != saturations_ + overflows_;
  }
  /// `stored` is the word that the instruction stored to, or kDataWords.
  void report_new(WordIndex stored);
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
