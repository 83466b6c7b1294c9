// The stopped chip in words, for either front end.
#pragma once

#include <string>
#include <vector>

#include "sim/debug/debugger.hpp"

namespace earsim::debug {

struct Row {
  std::string name;
  std::string value;
};
using Rows = std::vector<Row>;

/// A call, an interrupt, a macro's expansion, or a step of a chain.
struct StackFrame {
  std::string name;
  Place place;  ///< with no source for code that has none
};

/// The location's word `index`: in hexadecimal, then as an integer, and in its Q format if any.
std::string value_text(const Debugger& debugger, const Location& location, Address index = 0);

Rows register_rows(const Debugger& debugger);
Rows memory_rows(const Debugger& debugger, const Location& location);
/// The FIFOs that have a ring.
Rows fifo_rows(const Debugger& debugger);
/// The words that one holds, oldest first.
Rows fifo_word_rows(const Debugger& debugger, int fifo);
Rows hear_state_rows(const Debugger& debugger);
Rows device_rows(const Debugger& debugger);

/// Innermost first. HEAR's is empty while it is idle.
std::vector<StackFrame> call_stack(const Debugger& debugger, Core core);
/// The core that the stop is about.
Core stopped_core(const Debugger& debugger);
/// Why the debugger is here, such as "breakpoint 1, filter"; "" after a step.
std::string stop_text(const Debugger& debugger);

}  // namespace earsim::debug
