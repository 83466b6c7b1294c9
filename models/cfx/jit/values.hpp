// Where the values of one instruction's micro-ops are on the host, while its code is written.
#pragma once

#include <optional>

#include "models/cfx/jit/code_writer.hpp"

namespace earsim::cfx::jit {

/// Values are numbered as their micro-ops. Each is a constant, or is in a guest register's home, a
/// temporary or a spill slot.
class Values {
 public:
  Values(CodeWriter& out, const std::vector<MicroOp>& micro_ops);

  const asmjit::Operand& operator[](int value) const { return places_[value]; }
  bool defined(int value) const { return !places_[value].isNone(); }
  void define(int value, const asmjit::Operand& place) { places_[value] = place; }
  /// One of the value's uses is over.
  void release(int value) { --uses_[value]; }

  /// The value as the second operand of an instruction; a wide constant goes through kScratch.
  asmjit::Operand operand(int value);
  /// The same, for an instruction that takes no constant at all.
  asmjit::Operand register_or_memory(int value);
  x86::Gpq in_register(int value);

  /// Defines `result` as a register that may be overwritten: the home that it is about to be stored
  /// in, if that is free, or else a temporary. `dying` is an input that may give up its place.
  x86::Gpq allocate(int result, int dying = MicroOp::kNone);
  /// The same, holding the value of `input`.
  x86::Gpq copy(int result, int input);
  /// Whether copy() needs no move.
  bool reusable(int result, int input) const;
  /// Defines `value` as a temporary, for one use.
  x86::Gpq temporary(int value);
  /// A temporary for the present primitive alone, other than `keep`.
  x86::Gpq spare(const asmjit::Operand& keep);

  /// Moves the values that are still needed out of a guest register's home.
  void vacate(const asmjit::Operand& home);

 private:
  bool occupied(const asmjit::Operand& place, int dying) const;
  /// The last of the values that are made one from another in the same place, from this one on.
  int end_of_chain(int value) const;
  std::optional<x86::Gpq> free_home(int result, int dying) const;
  bool in_dying_temporary(int value) const;

  CodeWriter& out_;
  const std::vector<MicroOp>& micro_ops_;
  std::vector<asmjit::Operand> places_;
  std::vector<int> uses_;
};

}  // namespace earsim::cfx::jit
