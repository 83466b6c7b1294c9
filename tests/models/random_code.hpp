// Seeded random instructions, for holding the two engines against each other.
#pragma once

#include <cstdint>
#include <random>
#include <string>
#include <string_view>
#include <vector>

#include "isa/cfx/instruction.hpp"

namespace earsim::test {

class RandomCode {
 public:
  /// The bytes of `script` make the first choices, so that a fuzzer can steer them.
  explicit RandomCode(std::uint64_t seed, std::string_view script = {})
      : random_(seed), script_(script) {}

  std::int64_t between(std::int64_t least, std::int64_t most);
  /// A signed number of that many bits: often small, or at an end of its range.
  std::int64_t number(int bits);

  cfx::Part part(cfx::Slot slot);
  /// Any instruction without a flow or an access of program memory, in any format. Its addresses
  /// and displacements are small.
  std::vector<cfx::Part> instruction();

  /// A whole firmware of nested loops, branches, calls and sleep, under timer, FIFO and HEAR
  /// interrupts, with accesses to banks that HEAR holds. It faults nowhere and never ends.
  std::string program();

 private:
  std::string prepared_instruction(bool in_tight_loop);
  std::string statements(int count, int depth, int first_callable);

  std::mt19937_64 random_;
  std::string_view script_;
  int labels_ = 0;
};

}  // namespace earsim::test
