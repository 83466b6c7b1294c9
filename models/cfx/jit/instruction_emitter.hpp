// The primitives as x86-64 code. `Machine` says what each one means.
#pragma once

#include <functional>

#include "models/cfx/jit/code_writer.hpp"

namespace earsim::cfx::jit {

/// The register in which the argument of a flow is left, unless it is a constant.
inline constexpr x86::Gpq kFlowArgument = x86::rax;

/// Writes all of the instruction but its flow. `bail` gives the label of code that hands the
/// instruction to the interpreter; control goes there only before the instruction has any effect.
/// It is null for an instruction of a Walk, whose addresses the caller has checked and biased.
void emit_instruction(CodeWriter& out, Address address, const std::vector<MicroOp>& micro_ops,
                      const std::function<Label()>& bail);

}  // namespace earsim::cfx::jit
