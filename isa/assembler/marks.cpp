#include "isa/assembler/marks.hpp"

#include <fmt/core.h>

#include <limits>

namespace earsim::assembly {

void Marks::add(const Directive& directive, Mark::Kind kind, bool in_chain) {
  const Layout& layout = program_.layout;
  const Location& location = directive.name.location;
  if (!in_chain && layout.section() != Section::kProgram) {
    fail(location, fmt::format("'{}' marks the next instruction, so it belongs in the code",
                               directive.name.text));
  }
  const std::size_t index = program_.image.marks.size();
  program_.image.marks.push_back(
      {.kind = kind, .space = layout.space(), .address = layout.here(), .place = location.place()});
  waiting_.push_back({directive.name, kind});
  program_.later(directive.line, [this, index](Tokens kept) {
    fill(program_.image.marks[index], Directive(kept));
  });
}

void Marks::fill(Mark& mark, const Directive& directive) {
  const std::vector<Tokens>& operands = directive.operands;
  if (mark.kind == Mark::Kind::kProbe) {
    fill_probe(mark, directive);
  } else if (mark.kind == Mark::Kind::kDecision) {
    directive.expect(1, 2, "ADDRESS[, NAME]");
    if (operands.size() > 1) mark.name = only_name(operands[1], "the decision").text;
    mark.words = 1;
    fill_sampled(mark, operands[0]);
  } else if (mark.kind == Mark::Kind::kLoopBound) {
    directive.expect(1, 1, "PASSES");
    mark.bound = program_.evaluator.integer(operands[0], 0,
                                            std::numeric_limits<std::uint32_t>::max(), "the bound");
  } else {
    directive.expect(0, 0, "");
  }
}

void Marks::fill_probe(Mark& mark, const Directive& directive) {
  directive.expect(2, 4, "NAME, ADDRESS[, WORDS[, FORMAT]]");
  const std::vector<Tokens>& operands = directive.operands;
  Evaluator& evaluator = program_.evaluator;
  mark.name = only_name(operands[0], "the probe").text;
  const Value address = evaluator.value(operands[1]);
  for (const Symbol& symbol : program_.image.symbols) {
    const std::int64_t offset = address.integer - symbol.address;
    if (symbol.space != address.space.value_or(Space::kX)) continue;
    if (address.integer < symbol.address || offset >= symbol.words) continue;
    mark.words = symbol.words - offset;
    mark.fraction_bits = symbol.fraction_bits.value_or(0);
  }
  if (operands.size() > 2) {
    mark.words = evaluator.integer(operands[2], 1, kMaxSharedWords, "the number of words");
  }
  if (operands.size() > 3) mark.fraction_bits = evaluator.fraction_bits(operands[3]);
  fill_sampled(mark, operands[1]);
  if (mark.words == 0) {
    fail(operands[1][0].location, "no label owns this address; give the number of words");
  }
  for (const Mark* other = program_.image.marks.data(); other != &mark; ++other) {
    if (other->kind != mark.kind || other->name != mark.name || other->words == mark.words)
      continue;
    fail(directive.name.location,
         fmt::format("the probe '{}' has {} words here, but {} at {}", mark.name, mark.words,
                     other->words, other->place.text()));
  }
}

void Marks::fill_sampled(Mark& mark, Tokens address) {
  const Location& location = address[0].location;
  mark.data_space = program_.evaluator.value(address).space.value_or(Space::kX);
  mark.data_address = program_.evaluator.integer(address, 0, kAddressLimit, "the address");
  if (mark.data_space == Space::kP) fail(location, "this address is in program memory, not data");
  const Section section = section_at(mark.data_space, mark.data_address);
  if (mark.data_address + mark.words > program_.layout.end_of(section)) {
    fail(location, fmt::format("the words to sample run past the end of section {}",
                               kSectionNames[static_cast<int>(section)]));
  }
}

void Marks::refuse_waiting(std::string_view obstacle) const {
  if (waiting_.empty()) return;
  const Token& directive = waiting_.front().directive;
  fail(directive.location, fmt::format("'{}' marks the next instruction, but {} comes first",
                                       directive.text, obstacle));
}

void Marks::check_label(const Token& label) const {
  for (const auto& [directive, kind] : waiting_) {
    if (kind == Mark::Kind::kLoopBound || kind == Mark::Kind::kSaturates) continue;
    fail(directive.location,
         fmt::format("'{}' would take effect whenever control reaches the label '{}'; put it "
                     "after the label, or before an earlier instruction",
                     directive.text, label.text));
  }
}

}  // namespace earsim::assembly
