// The program in the making: what the parts of the assembler share.
//
// Every instruction is one word, so one reading of the source gives every label its address. What
// may use later names is put off until then.
#pragma once

#include <functional>
#include <utility>
#include <vector>

#include "isa/assembler/assembler.hpp"
#include "isa/assembler/budget.hpp"
#include "isa/assembler/expression.hpp"
#include "isa/assembler/layout.hpp"
#include "isa/assembler/names.hpp"

namespace earsim::assembly {

struct Program {
  explicit Program(const AssemblyInput& input)
      : names(input), evaluator(names, budget), layout(input.capacity, names, image) {}

  /// Calls `work` with a copy of `tokens` once the whole source has been read.
  void later(Tokens tokens, std::function<void(Tokens)> work) {
    deferred.emplace_back(std::vector<Token>(tokens.begin(), tokens.end()), std::move(work));
  }

  void note_source(Space space, Address address, const Location& location) {
    image.lines.push_back({space, address, location.place(), location.macro_calls()});
    budget.spend_tokens(image.lines.back().expanded_from.size(), location);
  }

  void note_label_use(Space space, Address address, const Value& value) {
    if (value.symbol) image.label_uses.push_back({space, address, value.integer, *value.symbol});
  }

  Image image;
  Budget budget;
  Names names;
  Evaluator evaluator;
  Layout layout;
  std::vector<std::pair<std::vector<Token>, std::function<void(Tokens)>>> deferred;
};

}  // namespace earsim::assembly
