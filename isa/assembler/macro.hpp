// A macro's definition, and how the arguments of a call meet its parameters.
#pragma once

#include <cstddef>
#include <string_view>

#include "isa/assembler/source_file.hpp"
#include "isa/assembler/substitution.hpp"

namespace earsim::assembly {

struct Macro {
  /// `header` is the `.macro` line, which is line `index` of `source`.
  Macro(Tokens header, const SourceFile& source, std::size_t index);

  Bindings bind(Tokens call) const;

  Token name;
  Bindings parameters;  ///< each with its default, if it has one
  const SourceFile* file;
  std::size_t line;
};

}  // namespace earsim::assembly
