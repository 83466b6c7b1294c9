// The flows that end a block. Whatever is rare or wrong bails out, so the interpreter deals with
// it.
#include <cstddef>
#include <utility>

#include "models/cfx/jit/instruction_emitter.hpp"
#include "models/cfx/jit/program_emitter.hpp"

namespace earsim::cfx::jit {
namespace {

/// `first`, a member of the first element of an array, in the element at byte offset kScratch.
x86::Mem at_scratch(x86::Mem first) {
  first.setIndex(kScratch);
  return first;
}

void copy_field(CodeWriter& out, const x86::Mem& to, const x86::Mem& from) {
  out.mov(x86::edx, from);
  out.mov(to, x86::edx);
}

bool returns(Flow flow) { return flow == Flow::kReturn || flow == Flow::kReturnFromInterrupt; }

}  // namespace

void ProgramEmitter::guard_flow(const MicroOp& flow, const std::function<Label()>& bail) {
  const CfxConfig& config = out_.target.config.cfx;
  if (flow.flow == Flow::kCall) {
    out_.cmp(out_.state(sequencer_.call_depth), config.call_depth);
    out_.je(bail());
  } else if (flow.flow == Flow::kLoop) {
    out_.cmp(out_.state(sequencer_.loop_depth), config.loop_depth);
    out_.je(bail());
  } else if (returns(flow.flow)) {
    guard_return(flow.flow, bail());
  }
}

void ProgramEmitter::guard_return(Flow flow, const Label& bail) {
  const CallFrame::Kind kind = flow == Flow::kReturn ? CallFrame::kCall : CallFrame::kInterrupt;
  if (kind == CallFrame::kInterrupt) {  // another may be waiting for this one to end
    out_.mov(x86::edx, out_.far(out_.target.lines.enabled));
    out_.test(out_.far(out_.target.lines.pending), x86::edx);
    out_.jnz(bail);
  }
  out_.imul(kScratch.r32(), out_.state(sequencer_.call_depth), sizeof(CallFrame));
  out_.cmp(at_scratch(out_.state(sequencer_.calls[0].kind)), +kind);
  out_.jne(bail);
  out_.cmp(out_.state(sequencer_.loop.range), static_cast<std::int32_t>(kNoLoop));
  out_.jne(bail);
  out_.cmp(at_scratch(out_.state(sequencer_.calls[0].return_address)), program_.extent());
  out_.jae(bail);
}

void ProgramEmitter::emit_flow(Address address, const MicroOp& flow,
                               const std::function<Label()>& bail) {
  if (flow.flow == Flow::kLoop) {
    const MicroOp& count = out_.plan.micro_ops[address][flow.inputs[0]];
    const LoopRange range = loop_range(address + 1, static_cast<Address>(flow.constant));
    if (count.primitive == Primitive::kConstant)
      return emit_loop(range, asmjit::Imm(count.constant));
    // A count of 0 was not saturated, so reading it had no effect.
    out_.test(kFlowArgument, kFlowArgument);
    out_.jz(bail());
    return emit_loop(range, kFlowArgument);
  }

  const Address next_block = std::exchange(falls_into_, kAddressLimit);
  if (flow.condition == Condition::kAlways) return emit_branch(address, flow, bail);
  out_.emit(x86::Inst::kIdCmp, out_.home(kCc), 0);
  if (flow.flow == Flow::kBreak) {
    out_.j(condition_code(flow.condition), bail());
  } else {
    const Label not_taken = out_.newLabel();
    out_.j(x86::negateCond(condition_code(flow.condition)), not_taken);
    emit_branch(address, flow, bail);
    out_.bind(not_taken);
  }
  falls_into_ = next_block;
  go_to(address + 1);
}

void ProgramEmitter::emit_branch(Address address, const MicroOp& flow,
                                 const std::function<Label()>& bail) {
  const MicroOp& argument = out_.plan.micro_ops[address][flow.inputs[0]];
  const bool known = argument.primitive == Primitive::kConstant && !returns(flow.flow);
  if (returns(flow.flow)) {
    pop_call(flow.flow);
  } else if (!known) {
    out_.cmp(kFlowArgument, program_.extent());
    out_.jae(bail());
  }
  if (flow.flow == Flow::kCall) push_call(address + 1);
  out_.sub(kBudget, out_.target.config.cfx.branch_cycles);
  out_.inc(out_.near(out_.tallies[address].taken));
  if (known) return go_to(static_cast<Address>(argument.constant));
  leave_row();
  go_to_argument();
}

void ProgramEmitter::push_call(Address return_address) {
  const CallFrame& frame = sequencer_.calls[0];
  out_.inc(out_.state(sequencer_.call_depth));
  out_.imul(kScratch.r32(), out_.state(sequencer_.call_depth), sizeof frame);
  out_.mov(at_scratch(out_.state(frame.kind)), +CallFrame::kCall);
  out_.mov(at_scratch(out_.state(frame.return_address)), return_address);
  copy_field(out_, at_scratch(out_.state(frame.loop)), out_.state(sequencer_.loop.range));
  out_.mov(out_.state(sequencer_.loop.range), static_cast<std::int32_t>(kNoLoop));
}

void ProgramEmitter::pop_call(Flow flow) {
  const CallFrame& frame = sequencer_.calls[0];
  out_.imul(kScratch.r32(), out_.state(sequencer_.call_depth), sizeof frame);
  out_.dec(out_.state(sequencer_.call_depth));
  copy_field(out_, out_.state(sequencer_.loop.range), at_scratch(out_.state(frame.loop)));
  out_.mov(kFlowArgument.r32(), at_scratch(out_.state(frame.return_address)));
  if (flow != Flow::kReturnFromInterrupt) return;
  out_.movsxd(x86::rdx, at_scratch(out_.state(frame.cc)));
  out_.emit(x86::Inst::kIdMov, out_.home(kCc), x86::rdx);
  out_.mov(out_.state(sequencer_.interrupts_enabled), 1);
}

void ProgramEmitter::push_loop(LoopRange range, const asmjit::Operand& passes) {
  const Loop& outer = sequencer_.outer_loops[0];
  const Loop& inner = sequencer_.loop;
  out_.imul(kScratch.r32(), out_.state(sequencer_.loop_depth), sizeof outer);
  out_.inc(out_.state(sequencer_.loop_depth));
  copy_field(out_, at_scratch(out_.state(outer.range)), out_.state(inner.range));
  copy_field(out_, at_scratch(out_.state(outer.passes)), out_.state(inner.passes));
  out_.mov(out_.state(inner.range), static_cast<std::int32_t>(range));
  out_.emit(x86::Inst::kIdMov, out_.state(inner.passes), passes);
}

void ProgramEmitter::pop_loop() {
  const Loop& outer = sequencer_.outer_loops[0];
  const Loop& inner = sequencer_.loop;
  out_.dec(out_.state(sequencer_.loop_depth));
  out_.imul(kScratch.r32(), out_.state(sequencer_.loop_depth), sizeof outer);
  copy_field(out_, out_.state(inner.range), at_scratch(out_.state(outer.range)));
  copy_field(out_, out_.state(inner.passes), at_scratch(out_.state(outer.passes)));
}

}  // namespace earsim::cfx::jit
