// The host's registers and the layout of translated code, which both emitters share.
#pragma once

#include <asmjit/x86.h>

#include <array>
#include <deque>
#include <functional>

#include "models/cfx/jit/plan.hpp"

namespace earsim::cfx::jit {

namespace x86 = asmjit::x86;
using asmjit::Label;

inline constexpr x86::Gpq kState = x86::rbp;    ///< points to the CoreState
inline constexpr x86::Gpq kBudget = x86::r15;   ///< cycles left, less those of the present block
inline constexpr x86::Gpq kScratch = x86::rcx;  ///< free within any one primitive
inline constexpr std::array<x86::Gpq, 4> kTemporaries = {x86::rax, x86::rdx, x86::rsi, x86::rdi};
inline constexpr std::array<x86::Gpq, kPinCount> kPinned = {x86::rbx, x86::r8,  x86::r9,  x86::r10,
                                                            x86::r11, x86::r12, x86::r13, x86::r14};
/// In place of the last pin, if there is a trail: the end of the present instruction's footprint.
inline constexpr x86::Gpq kTrailEnd = kPinned.back();
/// Slots on the host's stack: one for each micro-op of the longest instruction is plenty.
inline constexpr int kSpillSlots = 128;
/// After them, a loop keeps its passes and something for each pointer.
inline constexpr int kStackSlots = kSpillSlots + 1 + (kN0 - kR0);

/// What translated code counts for an address. It lies next to the code.
struct Tally {
  std::uint64_t runs;   ///< of the block that begins here
  std::uint64_t bails;  ///< runs of its block that stopped before this instruction
  std::uint64_t taken;
  std::uint64_t shared_accesses;
  std::uint64_t conflicts;
  const void* entry;  ///< where to jump to go on from this address
};

class CodeWriter : public x86::Assembler {
 public:
  CodeWriter(asmjit::CodeHolder& code, const TranslationTarget& target, const Plan& plan,
             Tally* tallies)
      : x86::Assembler(&code), target(target), plan(plan), tallies(tallies) {}

  /// A member of the core's state.
  template <typename Member>
  x86::Mem state(const Member& member) const {
    const auto offset =
        reinterpret_cast<const char*>(&member) - reinterpret_cast<const char*>(&target.state);
    return x86::ptr(kState, static_cast<std::int32_t>(offset), sizeof member);
  }
  /// A member of a tally.
  static x86::Mem near(const std::uint64_t& count) {
    return x86::ptr_rel(reinterpret_cast<std::uintptr_t>(&count), sizeof count);
  }
  /// A number anywhere on the host, through kScratch.
  template <typename Variable>
  x86::Mem far(const Variable& variable) {
    mov(kScratch, reinterpret_cast<std::uintptr_t>(&variable));
    return x86::ptr(kScratch, 0, sizeof(Variable));
  }

  bool trails() const { return target.trail != nullptr; }
  /// Stands for any footprint, to name its members.
  static constexpr Footprint kFootprint{};
  /// A member of kFootprint, in the footprint of the present instruction.
  template <typename Member>
  static x86::Mem footprint(const Member& member) {
    const auto offset =
        reinterpret_cast<const char*>(&member) - reinterpret_cast<const char*>(&kFootprint + 1);
    return x86::ptr(kTrailEnd, static_cast<std::int32_t>(offset), sizeof member);
  }

  /// What turns an address in shared RAM into an index from the start of private X RAM.
  std::intptr_t shared_bias() const {
    const auto bytes = reinterpret_cast<std::intptr_t>(target.shared.data()) -
                       reinterpret_cast<std::intptr_t>(target.state.machine.ram[0].data());
    return bytes / std::intptr_t{sizeof(Word24)} - kSharedBase;
  }

  x86::Mem in_memory(int index) const { return state(target.state.machine.registers.held[index]); }
  /// Where a guest register lives in the present row.
  asmjit::Operand home(int index) const {
    const std::vector<int>& pinned = plan.pins[row].registers;
    const auto found = std::ranges::find(pinned, index);
    if (found != pinned.end()) return kPinned[found - pinned.begin()];
    return in_memory(index);
  }

  /// A label for rare code, which `body` writes after all the common code, in the present row.
  Label out_of_line(std::function<void()> body) {
    deferred_.push_back({newLabel(), row, std::move(body)});
    return deferred_.back().label;
  }
  void write_deferred() {
    for (; !deferred_.empty(); deferred_.pop_front()) {
      row = deferred_.front().row;
      bind(deferred_.front().label);
      deferred_.front().body();
    }
  }

  const TranslationTarget& target;
  const Plan& plan;
  Tally* const tallies;
  int row = 0;  ///< of the code being written

 private:
  struct Deferred {
    Label label;
    int row;
    std::function<void()> body;
  };
  std::deque<Deferred> deferred_;
};

inline x86::CondCode condition_code(Condition condition) {
  using enum x86::CondCode;
  return std::array{kE, kNE, kL, kLE, kG, kGE}.at(static_cast<int>(condition));
}

}  // namespace earsim::cfx::jit
