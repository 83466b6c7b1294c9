// What the text of a program tells before any path is followed: its functions and its loops.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "isa/assembler/image.hpp"

namespace earsim::bound {

/// The code from the target of a backward jump to the last jump that counts as closing it.
struct JumpLoop {
  Address first = 0;
  Address last = 0;
  std::optional<std::uint32_t> bound;

  bool contains(Address address) const { return address >= first && address <= last; }
  bool operator==(const JumpLoop&) const = default;
};

class Outline {
 public:
  explicit Outline(const Image& image);

  /// The labels of `.function`s, in the order of their addresses.
  const std::vector<const Symbol*>& functions() const { return functions_; }
  bool starts_function(Address address) const {
    return address < function_at_.size() && function_at_[address].has_value();
  }
  /// The index of the function that starts at `address`.
  std::optional<std::size_t> function_at(Address address) const;
  /// The same, unless control comes from within that function.
  std::optional<std::size_t> function_entered(Address from, Address to) const;

  /// Of a `.bound` on this instruction.
  std::optional<std::uint32_t> bound_at(Address address) const;
  JumpLoop jump_loop(Address jump, Address target) const;

 private:
  void find_backward_jumps(const Segment& segment);

  std::vector<const Symbol*> functions_;
  std::vector<std::optional<std::size_t>> function_at_;
  std::map<Address, std::uint32_t> bounds_;
  /// Those on instructions that neither start a hardware loop nor jump back.
  std::map<Address, std::uint32_t> header_bounds_;
  std::map<Address, Address> last_jump_to_;
};

}  // namespace earsim::bound
