#include "models/cfx/jit/program_emitter.hpp"

#include <cstddef>
#include <optional>

#include "models/cfx/jit/instruction_emitter.hpp"

namespace earsim::cfx::jit {

ProgramEmitter::ProgramEmitter(CodeWriter& out)
    : out_(out),
      program_(out.target.program),
      sequencer_(out.target.state.sequencer),
      labels_(program_.extent()),
      row_exits_(program_.row_count()),
      exit_(out.newLabel()) {
  for (const Block& block : out.plan.blocks) {
    labels_[block.begin] = {out.newLabel(), out.newLabel(), out.newLabel()};
  }
}

void ProgramEmitter::emit() {
  emit_trampoline();
  for (const Block& block : out_.plan.blocks) emit_block(block);
  for (const Block& block : out_.plan.blocks) {
    out_.row = program_[block.begin].row;
    out_.bind(entry(block.begin));
    enter_row();
    out_.jmp(labels_[block.begin].arrival);
  }
  out_.write_deferred();
}

// The System V calling convention.
void ProgramEmitter::emit_trampoline() {
  constexpr std::array kPreserved = {x86::rbx, x86::rbp, x86::r12, x86::r13, x86::r14, x86::r15};
  static_assert((1 + kPreserved.size() + kStackSlots) % 2 == 0, "calls need an aligned stack");
  for (const x86::Gpq& preserved : kPreserved) out_.push(preserved);
  out_.sub(x86::rsp, kStackSlots * 8);
  out_.mov(kState, x86::rdi);
  out_.mov(kBudget, x86::rsi);
  begin_trail();
  out_.jmp(x86::rdx);

  out_.bind(exit_);
  out_.mov(out_.state(sequencer_.pc), kFlowArgument.r32());
  end_trail();
  out_.mov(x86::rax, kBudget);
  out_.add(x86::rsp, kStackSlots * 8);
  for (auto at = kPreserved.rbegin(); at != kPreserved.rend(); ++at) out_.pop(*at);
  out_.ret();
}

void ProgramEmitter::emit_block(const Block& block) {
  out_.row = program_[block.begin].row;
  out_.bind(labels_[block.begin].arrival);
  emit_loop_ends(block.begin);
  out_.bind(labels_[block.begin].body);
  if (block.begin == block.end) return emit_interpreted(block.begin);

  falls_into_ = block.end;
  can_prepay_loop(block) ? emit_open_loop(block) : emit_one_pass(block);
  falls_into_ = kAddressLimit;
}

/// Calls the interpreter from here, so that the host can predict where the code goes on.
void ProgramEmitter::emit_interpreted(Address address) {
  leave_row();
  end_trail();
  out_.mov(out_.state(sequencer_.pc), address);
  out_.mov(x86::rdi, reinterpret_cast<std::uintptr_t>(out_.target.core));
  out_.mov(x86::rsi, kBudget);
  out_.mov(x86::rax, reinterpret_cast<std::uintptr_t>(out_.target.interpret));
  out_.call(x86::rax);
  out_.mov(kBudget, x86::rax);
  begin_trail();
  out_.mov(kFlowArgument.r32(), out_.state(sequencer_.pc));
  out_.test(kBudget, kBudget);
  out_.jz(exit_);
  if (address + 1 < program_.extent()) {
    out_.cmp(kFlowArgument, address + 1);
    out_.je(entry(address + 1));
  }
  out_.cmp(kFlowArgument, program_.extent());
  out_.jae(exit_);
  go_to_argument();
}

void ProgramEmitter::emit_loop_ends(Address address) {
  // The latest start first, as that is the innermost loop.
  const auto& loops = program_.loops();
  const auto first = std::reverse_iterator(loops.lower_bound(loop_range(0, address + 1)));
  const auto last = std::reverse_iterator(loops.lower_bound(loop_range(0, address)));
  for (auto range = first; range != last; ++range) {
    const Label other = out_.newLabel();
    const Label over = out_.newLabel();
    out_.cmp(out_.state(sequencer_.loop.range), static_cast<std::int32_t>(*range));
    out_.jne(other);
    out_.dec(out_.state(sequencer_.loop.passes));
    out_.jz(over);
    go_to(loop_start(*range), true);
    out_.bind(over);
    pop_loop();
    out_.jmp(labels_[address].arrival);
    out_.bind(other);
  }
}

void ProgramEmitter::emit_one_pass(const Block& block) {
  const int cost = cycles(block.begin, block.end);
  out_.sub(kBudget, cost);
  out_.jl(out_.out_of_line([this, &block, cost] {
    out_.add(kBudget, cost);
    leave_at(block.begin);
  }));
  out_.inc(out_.near(out_.tallies[block.begin].runs));
  emit_instructions(block, false);
  if (flow_of(out_.plan.micro_ops[block.end - 1]) == nullptr) go_to(block.end);
}

void ProgramEmitter::emit_instructions(const Block& block, bool open_loop) {
  for (Address address = block.begin; address < block.end; ++address) {
    std::optional<Label> label;
    const std::function<Label()> bail = [&] {
      if (!label) {
        label = out_.out_of_line(
            [this, &block, address, open_loop] { emit_bail(block, address, open_loop); });
      }
      return *label;
    };
    if (out_.trails()) begin_footprint(block, address);
    const MicroOp* flow = flow_of(out_.plan.micro_ops[address]);
    if (flow != nullptr) guard_flow(*flow, bail);
    emit_instruction(out_, address, out_.plan.micro_ops[address], bail);
    if (flow != nullptr) emit_flow(address, *flow, bail);
  }
}

/// The instruction itself adds its accesses, saturations and overflows.
void ProgramEmitter::begin_footprint(const Block& block, Address address) {
  const Footprint& footprint = CodeWriter::kFootprint;
  static_assert(offsetof(Footprint, lead) == 4, "one store sets pc, and clears the two counts");
  x86::Mem head = CodeWriter::footprint(footprint.pc);
  head.setSize(4);
  out_.add(kTrailEnd, sizeof footprint);
  out_.mov(head, address);
  out_.lea(kScratch, x86::ptr(kBudget, cycles(address, block.end)));
  out_.mov(CodeWriter::footprint(footprint.lead), kScratch.r32());
  if ((register_use(out_.plan.micro_ops[address]).read >> kCc & 1) == 0) return;
  out_.emit(x86::Inst::kIdMov, kScratch, out_.home(kCc));
  out_.mov(CodeWriter::footprint(footprint.cc), kScratch.r32());
}

/// Takes back what was paid and counted ahead, and leaves the instruction to the interpreter.
void ProgramEmitter::emit_bail(const Block& block, Address address, bool open_loop) {
  if (open_loop) {
    out_.mov(kScratch.r32(), out_.state(sequencer_.loop.passes));
    out_.dec(kScratch);
    out_.sub(out_.near(out_.tallies[block.begin].runs), kScratch);
    out_.imul(kScratch, kScratch, cycles(block.begin, block.end));
    out_.add(kBudget, kScratch);
  }
  if (out_.trails()) out_.sub(kTrailEnd, sizeof(Footprint));
  out_.add(kBudget, cycles(address, block.end));
  out_.inc(out_.near(out_.tallies[address].bails));
  leave_at(address);
}

void ProgramEmitter::go_to(Address address, bool loops_closed) {
  if (address >= program_.extent() || !entry(address).isValid()) return leave_at(address);
  if (program_[address].row != out_.row) {
    leave_row();
    out_.jmp(entry(address));
  } else if (address != falls_into_) {
    out_.jmp(loops_closed ? labels_[address].body : labels_[address].arrival);
  }
}

/// With no row entered.
void ProgramEmitter::go_to_argument() {
  out_.imul(x86::rdx, kFlowArgument, sizeof(Tally));
  out_.mov(kScratch, reinterpret_cast<std::uintptr_t>(&out_.tallies[0].entry));
  out_.jmp(x86::qword_ptr(kScratch, x86::rdx));
}

void ProgramEmitter::leave_at(Address address) {
  Label& row_exit = row_exits_[out_.row];
  if (!row_exit.isValid()) {
    row_exit = out_.out_of_line([this] {
      leave_row();
      out_.jmp(exit_);
    });
  }
  out_.mov(kFlowArgument.r32(), address);
  out_.jmp(row_exit);
}

void ProgramEmitter::begin_trail() {
  if (!out_.trails()) return;
  out_.mov(kTrailEnd, reinterpret_cast<std::uintptr_t>(out_.target.trail->footprints.data()));
}

void ProgramEmitter::end_trail() {
  if (!out_.trails()) return;
  out_.mov(kScratch, reinterpret_cast<std::uintptr_t>(&out_.target.trail->end));
  out_.mov(x86::qword_ptr(kScratch), kTrailEnd);
}

void ProgramEmitter::enter_row() {
  for (const int index : out_.plan.pins[out_.row].registers) {
    out_.emit(x86::Inst::kIdMov, out_.home(index), out_.in_memory(index));
  }
  out_.add(out_.far(out_.target.row_cycles[out_.row]), kBudget);
}

void ProgramEmitter::leave_row() {
  const Pins& pins = out_.plan.pins[out_.row];
  for (const int index : pins.registers) {
    if ((pins.written >> index & 1) == 0) continue;
    out_.emit(x86::Inst::kIdMov, out_.in_memory(index), out_.home(index));
  }
  out_.sub(out_.far(out_.target.row_cycles[out_.row]), kBudget);
}

int ProgramEmitter::cycles(Address begin, Address end) const {
  int total = 0;
  for (Address address = begin; address < end; ++address) total += program_[address].cycles;
  return total;
}

}  // namespace earsim::cfx::jit
