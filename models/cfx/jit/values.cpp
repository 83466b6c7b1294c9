#include "models/cfx/jit/values.hpp"

#include <algorithm>

namespace earsim::cfx::jit {

using asmjit::Operand;

namespace {

/// Whether the result is made in a copy of the first input.
bool works_in_place(Primitive primitive) {
  using enum Primitive;
  constexpr std::array kInPlace = {
      kAdd,        kSubtract,   kMultiply,        kAnd,      kOr,      kXor, kShiftLeft,
      kShiftRight, kAddChecked, kSubtractChecked, kSaturate, kIntoRing};
  return std::ranges::contains(kInPlace, primitive);
}

}  // namespace

Values::Values(CodeWriter& out, const std::vector<MicroOp>& micro_ops)
    : out_(out), micro_ops_(micro_ops), places_(micro_ops.size()), uses_(micro_ops.size()) {
  for (const MicroOp& micro_op : micro_ops) {
    for (const int input : micro_op.inputs) {
      if (input != MicroOp::kNone) ++uses_[input];
    }
  }
}

Operand Values::operand(int value) {
  const Operand& place = places_[value];
  const bool wide = place.isImm() && !place.as<asmjit::Imm>().isInt32();
  return wide ? in_register(value) : place;
}

Operand Values::register_or_memory(int value) {
  return places_[value].isImm() ? in_register(value) : places_[value];
}

x86::Gpq Values::in_register(int value) {
  if (places_[value].isReg()) return places_[value].as<x86::Gpq>();
  out_.emit(x86::Inst::kIdMov, kScratch, places_[value]);
  return kScratch;
}

bool Values::occupied(const Operand& place, int dying) const {
  for (int value = 0; value < std::ssize(places_); ++value) {
    if (uses_[value] > (value == dying ? 1 : 0) && places_[value] == place) return true;
  }
  return false;
}

int Values::end_of_chain(int value) const {
  for (int next = value + 1; next < std::ssize(micro_ops_) && uses_[value] == 1; ++next) {
    const MicroOp& micro_op = micro_ops_[next];
    if (micro_op.inputs[0] == value && works_in_place(micro_op.primitive)) value = next;
  }
  return value;
}

std::optional<x86::Gpq> Values::free_home(int result, int dying) const {
  const int stored = end_of_chain(result);
  // The store must come before any other mention of its register.
  std::uint32_t mentioned = 0;
  const auto store = std::find_if(micro_ops_.begin() + result, micro_ops_.end(), [&](auto& next) {
    if (next.primitive == Primitive::kSet && next.inputs[0] == stored) return true;
    const bool mentions = next.primitive == Primitive::kSet || next.primitive == Primitive::kGet;
    if (mentions) mentioned |= 1U << next.constant;
    return false;
  });
  if (store == micro_ops_.end() || (mentioned >> store->constant & 1) != 0) return std::nullopt;
  const Operand home = out_.home(static_cast<int>(store->constant));
  if (!home.isReg() || occupied(home, dying)) return std::nullopt;
  return home.as<x86::Gpq>();
}

bool Values::in_dying_temporary(int value) const {
  return value != MicroOp::kNone && uses_[value] == 1 &&
         std::ranges::any_of(kTemporaries, [&](const auto& reg) { return places_[value] == reg; });
}

bool Values::reusable(int result, int input) const {
  const auto home = free_home(result, input);
  return home ? places_[input] == *home : in_dying_temporary(input);
}

x86::Gpq Values::allocate(int result, int dying) {
  std::optional<x86::Gpq> target = free_home(result, dying);
  if (!target) target = in_dying_temporary(dying) ? places_[dying].as<x86::Gpq>() : spare({});
  places_[result] = *target;
  return *target;
}

x86::Gpq Values::copy(int result, int input) {
  const x86::Gpq target = allocate(result, input);
  if (places_[input] != target) out_.emit(x86::Inst::kIdMov, target, places_[input]);
  return target;
}

x86::Gpq Values::temporary(int value) {
  const x86::Gpq target = spare({});
  places_[value] = target;
  ++uses_[value];
  return target;
}

x86::Gpq Values::spare(const Operand& keep) {
  for (const x86::Gpq& candidate : kTemporaries) {
    if (candidate != keep && !occupied(candidate, MicroOp::kNone)) return candidate;
  }
  const x86::Gpq& victim = kTemporaries[keep == kTemporaries[0] ? 1 : 0];
  for (int value = 0; value < std::ssize(places_); ++value) {
    if (uses_[value] == 0 || places_[value] != victim) continue;
    const x86::Mem slot = x86::qword_ptr(x86::rsp, value * 8);
    out_.mov(slot, victim);
    places_[value] = slot;
  }
  return victim;
}

void Values::vacate(const Operand& home) {
  for (int value = 0; value < std::ssize(places_); ++value) {
    if (uses_[value] == 0 || places_[value] != home) continue;
    const x86::Gpq target = spare({});
    out_.emit(x86::Inst::kIdMov, target, home);
    places_[value] = target;
  }
}

}  // namespace earsim::cfx::jit
