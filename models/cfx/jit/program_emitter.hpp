// Blocks, and the ways between them: the common cases of the sequencer as x86-64 code.
//
// A block pays its cycles from kBudget as it starts, and leaves if they are not there. A row of the
// profile adds kBudget to its cycles when control enters it and subtracts it when control leaves,
// so no block has to count them. Those are also the places where the pinned registers change.
#pragma once

#include <vector>

#include "models/cfx/jit/code_writer.hpp"

namespace earsim::cfx::jit {

class ProgramEmitter {
 public:
  explicit ProgramEmitter(CodeWriter& out);

  /// The code starts with the trampoline, which Translation::run() calls.
  void emit();
  /// Where to jump to go on from a block's first address, with no row entered.
  const Label& entry(Address address) const { return labels_[address].entry; }
  /// The same for any other address, which must be in kFlowArgument: it leaves for the interpreter.
  const Label& exit() const { return exit_; }

 private:
  struct Labels {
    Label entry;
    Label arrival;  ///< within the row: closes the loops that end here
    Label body;
  };

  void emit_trampoline();
  void emit_block(const Block& block);
  void emit_interpreted(Address address);
  void emit_loop_ends(Address address);
  void emit_one_pass(const Block& block);
  void emit_instructions(const Block& block, bool open_loop);
  void begin_footprint(const Block& block, Address address);
  void emit_bail(const Block& block, Address address, bool open_loop);

  // loop_emitter.cpp
  bool can_prepay_loop(const Block& block) const;
  void emit_open_loop(const Block& body);
  void emit_loop(LoopRange range, const asmjit::Operand& passes);

  // flow_emitter.cpp
  void guard_flow(const MicroOp& flow, const std::function<Label()>& bail);
  void guard_return(Flow flow, const Label& bail);
  void emit_flow(Address address, const MicroOp& flow, const std::function<Label()>& bail);
  void emit_branch(Address address, const MicroOp& flow, const std::function<Label()>& bail);
  void push_call(Address return_address);
  void pop_call(Flow flow);
  void push_loop(LoopRange range, const asmjit::Operand& passes);
  void pop_loop();

  void go_to(Address address, bool loops_closed = false);
  void go_to_argument();
  void leave_at(Address address);
  void begin_trail();
  void end_trail();
  void enter_row();
  void leave_row();
  int cycles(Address begin, Address end) const;

  CodeWriter& out_;
  Program& program_;
  const Sequencer& sequencer_;
  std::vector<Labels> labels_;    ///< by address; valid where a block begins
  std::vector<Label> row_exits_;  ///< by row; each leaves it, for exit_
  Label exit_;
  Address falls_into_ = kAddressLimit;  ///< the block that is written next, while one ends
};

}  // namespace earsim::cfx::jit
