// Control flow.
//
// A hardware loop closes whenever control arrives at its end address in the same call, so loops may
// share an end, a body may finish with a call, and a jump to the end starts the next pass. Closing
// costs no cycle. Return addresses and open loops are kept on stacks of their own, not in memory.
//
// Interrupts start disabled, and do not nest. Entering one saves the return address and cc; a
// handler saves any other register that it uses.
#include "isa/cfx/semantics.hpp"

namespace earsim::cfx {
namespace {

template <Flow What>
constexpr auto kPlainFlow = [](auto& m, const Operands&) { m.flow(What, Condition::kAlways, 0); };
template <Flow What>
constexpr auto kFlowToAddress =
    [](auto& m, const Operands& o) { m.flow(What, Condition::kAlways, o[0]); };
template <Flow What>
constexpr auto kFlowToPointer =
    [](auto& m, const Operands& o) { m.flow(What, Condition::kAlways, m.get(o[0])); };

}  // namespace

std::vector<Row> control_rows() {
  using enum Slot;
  using enum Flow;
  // The word 0 is no instruction, so that running into empty memory is a fault.
  return {
      {kWhole, "jmp [{p}]", "0000 0111 0 _ p", "go to the address in p", kFlowToPointer<kJump>},
      {kWhole, "call [{p}]", "0000 0111 1 _ p", "call the address in p", kFlowToPointer<kCall>},
      {kWhole, "jmp {a}", "0000 0101 _ a16", "go to a", kFlowToAddress<kJump>},
      {kWhole, "call {a}", "0000 0110 _ a16", "call a", kFlowToAddress<kCall>},
      {kWhole, "j{c} {a}", "0000 0100 _ c a16", "go to a, if the condition holds",
       [](auto& m, const Operands& o) { m.flow(kJump, Condition(o[0]), o[1]); }},
      {kWhole, "ret", "0000 0001 _ 000", "return from a call", kPlainFlow<kReturn>},
      {kWhole, "reti", "0000 0001 _ 001", "return from an interrupt: restore cc, enable interrupts",
       kPlainFlow<kReturnFromInterrupt>},
      {kWhole, "loop #{n}, {l}", "0001 n16 l10",
       "repeat the instructions before l, n times; with 0, skip them",
       [](auto& m, const Operands& o) { m.flow(kLoop, Condition::kAlways, o[0], o[1]); }},
      {kWhole, "loop {g}, {l}", "0000 1000 _ g l10",
       "repeat the instructions before l, g times, taken as unsigned; with 0, skip them",
       [](auto& m, const Operands& o) {
         m.flow(kLoop, Condition::kAlways, read_word(m, o[0]) & kWordMask, o[1]);
       }},
      {kWhole, "break", "0000 0001 _ 010", "leave the innermost loop", kPlainFlow<kBreak>},
      {kWhole, "break{c}", "0000 0010 _ c", "leave the innermost loop, if the condition holds",
       [](auto& m, const Operands& o) { m.flow(kBreak, Condition(o[0]), 0); }},
      {kWhole, "sleep", "0000 0001 _ 011",
       "stop the clock until a line in IRQ_ENABLE is pending, even with interrupts disabled",
       kPlainFlow<kSleep>},
      {kWhole, "halt", "0000 0001 _ 100", "end the run", kPlainFlow<kHalt>},
      {kWhole, "ei", "0000 0001 _ 101", "enable interrupts", kPlainFlow<kEnableInterrupts>},
      {kWhole, "di", "0000 0001 _ 110", "disable interrupts", kPlainFlow<kDisableInterrupts>},
  };
}

}  // namespace earsim::cfx
