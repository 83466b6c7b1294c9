// Expressions over the names of a program, for tools that let users write them.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "isa/assembler/assembler.hpp"

namespace earsim {

struct Query {
  std::string expression;
  Place place;
  Constant value;              ///< the answer
  std::optional<Space> space;  ///< of an answer that is an address
};

/// Assembles, and answers the queries. Throws InputError, at its place, for one with no answer.
Image assemble(const AssemblyInput& input, std::span<Query> queries);

}  // namespace earsim
