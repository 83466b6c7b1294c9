// The sequencer: jumps, calls, loops, interrupts and sleep.
#include <fmt/core.h>

#include <bit>
#include <utility>

#include "models/cfx/core.hpp"

namespace earsim::cfx {

void Core::enter_interrupt() {
  Sequencer& sequencer = state_->sequencer;
  const int line = std::countr_zero(surroundings_.lines.active());
  instruction_start_ = cycle_;
  if (kFirstVector + line >= config_.memory.words.program) [[unlikely]] {
    return raise_fault(Fault::Kind::kBounds,
                       fmt::format("the vector of interrupt {} is outside program memory", line));
  }
  for (Observer* observer : surroundings_.observers.activity) observer->interrupted(line, cycle_);
  if (!push_call(CallFrame::kInterrupt, sequencer.pc)) return;
  sequencer.calls[sequencer.call_depth].cc = static_cast<Word24>(registers().get(kCc));
  surroundings_.lines.pending &= ~(1U << line);
  sequencer.interrupts_enabled = false;
  sequencer.pc = kFirstVector + line;
  ++interrupts_;

  Site& vector = program_[sequencer.pc];
  const Cycles entry = config_.cfx.interrupt_cycles + interrupt_jitter_.next();
  vector.counts.interrupt_stalls += entry;
  spend(vector, entry);
}

void Core::follow(Site& site) {
  Sequencer& sequencer = state_->sequencer;
  Machine::FlowRequest& request = state_->machine.request;
  const Flow flow = std::exchange(request.flow, Flow::kNext);
  const Address from = sequencer.pc;
  Address next = from + 1;
  if (surroundings_.lines.active() != 0 || flow == Flow::kSleep) pause_ = 0;
  const auto jump_to = [&](std::int64_t target) {
    if (target < 0 || target >= config_.memory.words.program) {
      return raise_fault(Fault::Kind::kBounds,
                         fmt::format("jump to {:#x}, outside program memory", target));
    }
    next = static_cast<Address>(target);
    ++site.counts.taken;
    spend(site, config_.cfx.branch_cycles);
  };

  switch (flow) {
    case Flow::kJump:
      jump_to(request.argument);
      break;
    case Flow::kCall:
      if (push_call(CallFrame::kCall, next)) jump_to(request.argument);
      break;
    case Flow::kReturn:
    case Flow::kReturnFromInterrupt:
      if (pop_call(flow == Flow::kReturn ? CallFrame::kCall : CallFrame::kInterrupt)) {
        jump_to(sequencer.calls[sequencer.call_depth + 1].return_address);
      }
      break;
    case Flow::kLoop:
      if (request.argument == 0) {
        jump_to(request.end);
      } else {
        push_loop({loop_range(next, request.end), static_cast<std::uint32_t>(request.argument)});
      }
      break;
    case Flow::kBreak:
      if (sequencer.loop.range == kNoLoop) {
        return raise_fault(Fault::Kind::kStack, "break with no open loop");
      }
      jump_to(loop_end(sequencer.loop.range));
      pop_loop();
      break;
    case Flow::kSleep:
      sequencer.asleep = true;
      surroundings_.sleep.since = cycle_;
      for (Observer* observer : surroundings_.observers.activity) observer->slept(cycle_);
      break;
    case Flow::kHalt:
      halted_ = true;
      return stop();
    case Flow::kEnableInterrupts:
    case Flow::kDisableInterrupts:
      sequencer.interrupts_enabled = flow == Flow::kEnableInterrupts;
      break;
    case Flow::kRefetch:
      write_program(program_write_);
      break;
    case Flow::kNext:
      break;
  }
  if (fault_) return;
  sequencer.pc = next;
  close_loops();
  if (changes_routine(flow)) {
    for (Observer* observer : surroundings_.observers.calls) {
      observer->called(flow, from, next, cycle_);
    }
  }
}

bool Core::push_call(CallFrame::Kind kind, Address return_address) {
  Sequencer& sequencer = state_->sequencer;
  if (std::cmp_equal(sequencer.call_depth, config_.cfx.call_depth)) {
    raise_fault(Fault::Kind::kStack,
                fmt::format("calls and interrupts nest more than {} deep", config_.cfx.call_depth));
    return false;
  }
  sequencer.calls[++sequencer.call_depth] = {kind, return_address,
                                             std::exchange(sequencer.loop.range, kNoLoop)};
  return true;
}

bool Core::pop_call(CallFrame::Kind kind) {
  Sequencer& sequencer = state_->sequencer;
  const CallFrame& frame = sequencer.calls[sequencer.call_depth];
  const char* mistake = nullptr;
  if (frame.kind == CallFrame::kBottom) {
    mistake = "return with nothing to return to";
  } else if (frame.kind != kind) {
    mistake = kind == CallFrame::kCall ? "ret ends an interrupt handler; use reti"
                                       : "reti ends a call; use ret";
  } else if (sequencer.loop.range != kNoLoop) {
    mistake = "return while a loop is open; leave it with break";
  }
  if (mistake != nullptr) {
    raise_fault(Fault::Kind::kStack, mistake);
    return false;
  }
  if (kind == CallFrame::kInterrupt) {
    registers().set(kCc, frame.cc);
    sequencer.interrupts_enabled = true;
  }
  sequencer.loop.range = frame.loop;
  --sequencer.call_depth;
  return true;
}

void Core::push_loop(const Loop& loop) {
  Sequencer& sequencer = state_->sequencer;
  if (std::cmp_equal(sequencer.loop_depth, config_.cfx.loop_depth)) {
    return raise_fault(Fault::Kind::kStack,
                       fmt::format("loops nest more than {} deep; a jump out of a loop leaves it "
                                   "open, so use break",
                                   config_.cfx.loop_depth));
  }
  // Field by field, as one wide load would have to wait for the last pass's narrow store.
  Loop& outer = sequencer.outer_loops[sequencer.loop_depth++];
  outer.range = std::exchange(sequencer.loop.range, loop.range);
  outer.passes = std::exchange(sequencer.loop.passes, loop.passes);
}

void Core::pop_loop() {
  Sequencer& sequencer = state_->sequencer;
  sequencer.loop = sequencer.outer_loops[--sequencer.loop_depth];
}

void Core::close_loops() {
  Sequencer& sequencer = state_->sequencer;
  while (sequencer.pc == loop_end(sequencer.loop.range)) {
    if (--sequencer.loop.passes > 0) {
      sequencer.pc = loop_start(sequencer.loop.range);
      return;
    }
    pop_loop();
  }
}

}  // namespace earsim::cfx
