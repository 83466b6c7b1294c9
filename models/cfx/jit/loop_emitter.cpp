// Loops whose body is one block, which is where DSP code spends its time.
#include "models/cfx/jit/instruction_emitter.hpp"
#include "models/cfx/jit/program_emitter.hpp"
#include "models/cfx/jit/walk_emitter.hpp"

namespace earsim::cfx::jit {

/// A footprint takes its cycle from the budget, so with a trail each pass pays for itself.
bool ProgramEmitter::can_prepay_loop(const Block& block) const {
  return !out_.trails() && program_.loops().contains(loop_range(block.begin, block.end)) &&
         flow_of(out_.plan.micro_ops[block.end - 1]) == nullptr;
}

/// The rest of a loop that is open, paid for at once.
void ProgramEmitter::emit_open_loop(const Block& body) {
  const Label one_pass = out_.out_of_line([this, &body] { emit_one_pass(body); });
  const x86::Mem passes = out_.state(sequencer_.loop.passes);
  out_.cmp(out_.state(sequencer_.loop.range),
           static_cast<std::int32_t>(loop_range(body.begin, body.end)));
  out_.jne(one_pass);
  out_.mov(x86::eax, passes);
  out_.imul(kScratch, x86::rax, cycles(body.begin, body.end));
  out_.cmp(kBudget, kScratch);
  out_.jl(one_pass);
  out_.sub(kBudget, kScratch);
  out_.add(out_.near(out_.tallies[body.begin].runs), x86::rax);

  const Label top = out_.newLabel();
  out_.bind(top);
  emit_instructions(body, true);
  out_.dec(passes);
  out_.jnz(top);
  pop_loop();
  go_to(body.end);
}

/// Opens a loop of `passes` passes: a constant, or kFlowArgument. One that can be checked in
/// advance cannot be left half way, so it runs here and now, without ever being opened.
void ProgramEmitter::emit_loop(LoopRange range, const asmjit::Operand& passes) {
  const auto& blocks = out_.plan.blocks;
  const auto body = std::ranges::lower_bound(blocks, loop_start(range), {}, &Block::begin);
  const bool simple = body != blocks.end() && loop_range(body->begin, body->end) == range &&
                      can_prepay_loop(*body) && program_[body->begin].row == out_.row;
  const auto open = [this, range, passes] {
    push_loop(range, passes.isImm() ? passes : kFlowArgument.r32());
    go_to(loop_start(range), true);
  };
  std::optional<Walk> walk = simple ? find_walk(out_.plan, *body) : std::nullopt;
  if (!walk) return open();
  emit_walk(out_, std::move(*walk), body->begin, passes, cycles(body->begin, body->end),
            out_.out_of_line(open));
  go_to(body->end);
}

}  // namespace earsim::cfx::jit
