#include "models/cfx/jit/walk_emitter.hpp"

#include <algorithm>
#include <utility>

#include "models/cfx/jit/instruction_emitter.hpp"

namespace earsim::cfx::jit {
namespace {

/// Passes are written out one after another up to this many instructions, and this many passes.
constexpr int kUnrolledInstructions = 48;
constexpr int kUnrolledPasses = 8;

/// The stack slots after those for spills: the rounds left, then one for each pointer.
x86::Mem rounds_left() { return x86::qword_ptr(x86::rsp, kSpillSlots * 8); }
/// What a pointer into X has been moved by, to make it an index from the start of private RAM.
x86::Mem bias_of(const Stride& stride) {
  return rounds_left().cloneAdjusted((1 + stride.pointer - kR0) * 8);
}

class WalkEmitter {
 public:
  WalkEmitter(CodeWriter& out, const asmjit::Operand& passes) : out_(&out), passes_(passes) {}

  void emit(Walk walk, Address begin, int pass_cycles, Label refused) const {
    const asmjit::Operand price = times_passes(pass_cycles, x86::rdi);
    out_->emit(x86::Inst::kIdCmp, kBudget, price);
    out_->jl(refused);
    for (const Stride& stride : walk.strides) {
      if (stride.space == Space::kY) check_reach(stride, 0, words().y, refused);
    }
    for (const Stride& stride : walk.strides) {
      if (stride.space == Space::kX) refused = place_in_x(stride, refused);
    }
    out_->emit(x86::Inst::kIdSub, kBudget, price);
    out_->emit(x86::Inst::kIdAdd, CodeWriter::near(out_->tallies[begin].runs), passes_);
    emit_passes(walk, begin);
    for (const Stride& stride : walk.strides) {
      if (stride.space == Space::kX) remove_bias(stride);
    }
  }

 private:
  const MemoryWords& words() const { return out_->target.config.memory.words; }
  std::int64_t known_passes() const { return passes_.as<asmjit::Imm>().value(); }

  /// A constant, or else left in `place`.
  asmjit::Operand times_passes(int factor, const x86::Gpq& place) const {
    if (passes_.isImm()) return asmjit::Imm(known_passes() * factor);
    if (factor == 1) return passes_;
    out_->imul(place, kFlowArgument, factor);
    return place;
  }

  /// Goes on only if every address of every pass is among the `size` words from `first` on.
  void check_reach(const Stride& stride, Address first, Address size, const Label& outside) const {
    // Counted from the end of the RAM that the pointer moves away from, the first pass must start
    // at or after 0, and leave room for the rest.
    const int pace = std::abs(stride.step);
    const std::int64_t room = std::int64_t{size} - (stride.highest - stride.lowest) + pace;
    const x86::Gpq start = x86::rdx;
    if (stride.step < 0) {
      out_->mov(start, std::int64_t{first} + size - 1 - stride.highest);
      out_->emit(x86::Inst::kIdSub, start, out_->home(stride.pointer));
    } else {
      out_->emit(x86::Inst::kIdMov, start, out_->home(stride.pointer));
      const std::int64_t offset = stride.lowest - std::int64_t{first};
      if (offset != 0) out_->add(start, offset);
    }
    if (passes_.isImm()) {
      out_->cmp(start, std::max<std::int64_t>(room - pace * known_passes(), 0));
      out_->jae(outside);
      return;
    }
    out_->test(start, start);
    out_->js(outside);
    out_->emit(x86::Inst::kIdAdd, start, times_passes(pace, kScratch));
    out_->cmp(start, room);
    out_->jge(outside);
  }

  /// Checks a pointer into X, and sets its bias. Returns where a later refusal must go, to undo it.
  Label place_in_x(const Stride& stride, const Label& refused) const {
    const Label placed = out_->newLabel();
    const auto place_in_shared = [*this, stride, refused, placed] {
      check_reach(stride, kSharedBase, out_->target.shared.size(), refused);
      out_->cmp(out_->far(out_->target.banks.held), 0);
      out_->jne(refused);
      out_->mov(kScratch, out_->shared_bias());
      out_->mov(bias_of(stride), kScratch);
      out_->emit(x86::Inst::kIdAdd, out_->home(stride.pointer), kScratch);
      count_shared(stride, x86::Inst::kIdAdd);
      out_->jmp(placed);
    };
    const bool may_be_shared = out_->target.config.memory.shared_wait == 0;
    check_reach(stride, 0, words().x, may_be_shared ? out_->out_of_line(place_in_shared) : refused);
    out_->mov(bias_of(stride), 0);
    out_->bind(placed);
    return out_->out_of_line([*this, stride, refused] {
      out_->cmp(bias_of(stride), 0);
      out_->je(refused);
      remove_bias(stride);
      count_shared(stride, x86::Inst::kIdSub);
      out_->jmp(refused);
    });
  }

  void count_shared(const Stride& stride, asmjit::InstId add_or_subtract) const {
    for (const Address address : stride.instructions) {
      out_->emit(add_or_subtract, CodeWriter::near(out_->tallies[address].shared_accesses),
                 passes_);
    }
  }

  void remove_bias(const Stride& stride) const {
    out_->mov(kScratch, bias_of(stride));
    out_->emit(x86::Inst::kIdSub, out_->home(stride.pointer), kScratch);
  }

  int passes_in_a_round(const Walk& walk) const {
    if (!passes_.isImm()) return 1;
    int passes =
        std::min(kUnrolledPasses, kUnrolledInstructions / static_cast<int>(walk.micro_ops.size()));
    while (passes > 1 && known_passes() % passes != 0) --passes;
    return std::max(passes, 1);
  }

  /// In rounds, at the end of each of which the pointers catch up.
  void emit_passes(Walk& walk, Address begin) const {
    const int round = passes_in_a_round(walk);
    const bool repeats = !passes_.isImm() || known_passes() > round;
    const Label top = out_->newLabel();
    if (repeats) {
      out_->emit(x86::Inst::kIdMov, rounds_left(),
                 passes_.isImm() ? asmjit::Imm(known_passes() / round) : passes_);
    }
    out_->bind(top);
    for (int pass = 0; pass < round; ++pass, walk.advance()) {
      Address address = begin;
      for (const auto& micro_ops : walk.micro_ops)
        emit_instruction(*out_, address++, micro_ops, nullptr);
    }
    for (const Stride& stride : walk.strides) {
      out_->emit(x86::Inst::kIdAdd, out_->home(stride.pointer), stride.step * round);
    }
    if (!repeats) return;
    out_->dec(rounds_left());
    out_->jnz(top);
  }

  CodeWriter* out_;  ///< rare code is written later, by a copy of the emitter
  asmjit::Operand passes_;
};

}  // namespace

void emit_walk(CodeWriter& out, Walk walk, Address begin, const asmjit::Operand& passes,
               int pass_cycles, const Label& refused) {
  WalkEmitter(out, passes).emit(std::move(walk), begin, pass_cycles, refused);
}

}  // namespace earsim::cfx::jit
