// The statements that name numbers, and that test them.
#pragma once

#include "isa/assembler/program.hpp"

namespace earsim::assembly {

/// `NAME = VALUE`.
void define_constant(Program& program, Tokens assignment);
void define_default(Program& program, const Directive& directive);
void set_variable(Program& program, const Directive& directive);
void check_assertion(Program& program, const Directive& directive);
[[noreturn]] void raise_error(Program& program, const Directive& directive);

}  // namespace earsim::assembly
