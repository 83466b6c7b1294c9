// A loop that walks memory by constant steps, with all its checks made before the first pass.
#pragma once

#include "models/cfx/jit/code_writer.hpp"
#include "models/cfx/jit/strides.hpp"

namespace earsim::cfx::jit {

/// `passes` is a constant or kFlowArgument. Control goes to `refused`, with nothing changed, unless
/// they all fit in the budget, and each pointer stays within one RAM where nothing can stall it.
void emit_walk(CodeWriter& out, Walk walk, Address begin, const asmjit::Operand& passes,
               int pass_cycles, const Label& refused);

}  // namespace earsim::cfx::jit
