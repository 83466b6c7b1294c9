// One line of source to one instruction word.
#pragma once

#include <optional>

#include "isa/assembler/expression.hpp"
#include "isa/assembler/names.hpp"
#include "isa/cfx/table.hpp"

namespace earsim::assembly {

struct EncodedInstruction {
  cfx::InstructionWord word = 0;
  std::optional<Address> loop_end;  ///< if it starts a hardware loop
  Value labelled;                   ///< its last number that was made from a label, if any
};

/// Refuses an instruction that has no encoding, and says why.
EncodedInstruction encode_instruction(Tokens tokens, Address address, Names& names,
                                      Evaluator& evaluator);

/// Where the hardware loop that `part` starts ends; nothing for any other operation.
std::optional<Address> loop_end_of(const cfx::Part& part);

}  // namespace earsim::assembly
