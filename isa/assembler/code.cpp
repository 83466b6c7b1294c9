#include "isa/assembler/code.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "isa/assembler/instruction.hpp"

namespace earsim::assembly {

void Code::place_instruction(Tokens tokens, const Location& line) {
  if (program_.layout.section() != Section::kProgram) {
    fail(line, "an instruction in a data section; put '.section program' or '.function' before it");
  }
  const Address address = program_.layout.reserve(1, line);
  note_words(address, line);
  encode_later(tokens, address);
}

void Code::note_words(Address first, const Location& line) {
  rows_.resize(first);
  rows_.resize(program_.layout.here(), row);
  for (; first < rows_.size(); ++first) program_.note_source(Space::kP, first, line);
}

void Code::encode_later(Tokens tokens, Address address) {
  program_.later(tokens, [this, address](Tokens kept) {
    const auto [word, loop_end, labelled] =
        encode_instruction(kept, address, program_.names, program_.evaluator);
    program_.layout.write(Section::kProgram, address, word);
    program_.note_label_use(Space::kP, address, labelled);
    if (loop_end) loops_.push_back({address, *loop_end, kept[0].location});
  });
}

std::string_view Code::begin_function(const Directive& directive) {
  directive.expect(1, 2, "NAME[, ROW]");
  if (function_) {
    fail(directive.name.location, fmt::format("a function inside the function '{}'",
                                              program_.image.symbols[function_->symbol].name));
  }
  const Token& name = only_name(directive.operands[0], "the function");
  program_.layout.select(Section::kProgram);
  function_ = {&program_.layout.label(name), program_.image.symbols.size() - 1};
  boundaries_.push_back(program_.layout.here());
  row = only_name(directive.operands.back(), "the row").text;
  return name.text;
}

void Code::end_function() {
  program_.layout.end_label();
  boundaries_.push_back(program_.layout.end_of(Section::kProgram));
  if (function_) {
    Symbol& symbol = program_.image.symbols[function_->symbol];
    symbol.words = boundaries_.back() - symbol.address;
    function_->label->words = symbol.words;
  }
  function_.reset();
  row = {};
}

void Code::set_row(const Directive& directive) {
  directive.expect(1, 1, "ROW");
  if (!function_) fail(directive.name.location, "'.profile' belongs inside a function");
  row = only_name(directive.operands[0], "the row").text;
}

void Code::place_entry(const Directive& directive) {
  directive.expect(1, 1, "LABEL");
  Layout& layout = program_.layout;
  if (layout.end_of(Section::kProgram) != 0 || function_) {
    fail(directive.name.location, "'.entry' comes once, before any code");
  }
  const Section before = layout.section();
  layout.select(Section::kProgram);
  layout.reserve(kFirstVector + kInterruptCount, directive.name.location);
  layout.select(before);
  place_jump(directive, 0);
}

void Code::place_vector(const Directive& directive) {
  directive.expect(2, 2, "IRQ, LABEL");
  if (vectors_.empty()) fail(directive.name.location, "'.vector' needs an '.entry' before it");
  place_jump(directive,
             kFirstVector + program_.evaluator.integer(directive.operands[0], 0,
                                                       kInterruptCount - 1, "the interrupt"));
}

void Code::place_jump(const Directive& directive, Address address) {
  const Location& location = directive.name.location;
  if (const auto [old, added] = vectors_.emplace(address, location); !added) {
    fail(location, "this interrupt already has a vector, at " + old->second.place().text());
  }
  const Tokens target = directive.operands.back();
  std::vector<Token> jump{{.text = "jmp", .location = location}};
  jump.append_range(target);
  program_.note_source(Space::kP, address, location);
  encode_later(jump, address);
  // The jump's cycles belong to the function that it enters.
  program_.later(target, [this, address](Tokens kept) {
    const std::int64_t entered = program_.evaluator.value(kept).integer;
    if (entered < std::ssize(rows_) && address < rows_.size()) rows_[address] = rows_[entered];
  });
}

void Code::check_loops() const {
  std::vector<const Loop*> open;
  for (const Loop& loop : loops_) {
    while (!open.empty() && open.back()->end <= loop.start) open.pop_back();
    if (!open.empty() && loop.end > open.back()->end) {
      fail(loop.location, fmt::format("this loop's body crosses the end of the loop at {}",
                                      open.back()->location.place().text()));
    }
    const auto boundary = std::ranges::upper_bound(boundaries_, loop.start);
    if (boundary != boundaries_.end() && loop.end > *boundary) {
      fail(loop.location, "this loop's body runs across the start or end of a function");
    }
    if (loop.end > rows_.size()) {
      fail(loop.location, "this loop's body runs past the program's end");
    }
    open.push_back(&loop);
  }
}

void Code::finish() {
  check_loops();
  std::vector<Function>& functions = program_.image.functions;
  for (Address address = 0; address < rows_.size(); ++address) {
    if (rows_[address].empty()) continue;
    if (address == 0 || rows_[address] != rows_[address - 1] ||
        std::ranges::binary_search(boundaries_, address)) {
      functions.push_back({std::string(rows_[address]), address});
    }
    functions.back().end = address + 1;
  }
}

}  // namespace earsim::assembly
