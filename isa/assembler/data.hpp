// The directives that choose a section and put data into it.
#pragma once

#include "isa/assembler/program.hpp"

namespace earsim::assembly {

void select_section(Program& program, const Directive& directive);
void align_section(Program& program, const Directive& directive);
void set_origin(Program& program, const Directive& directive);
void place_words(Program& program, const Directive& directive);
void place_reals(Program& program, const Directive& directive, int fraction_bits);
/// For `.zero` and `.space`.
void place_block(Program& program, const Directive& directive);
void place_table(Program& program, const Directive& directive, bool has_label);

}  // namespace earsim::assembly
