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
  if (!waiting_) waiting_ = directive.name;
  const bool acts = kind != Mark::Kind::kLoopBound && kind != Mark::Kind::kSaturates;
  if (acts && !waiting_to_act_) waiting_to_act_ = directive.name;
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
    fill_address(mark, operands[0]);
    check_extent(mark, operands[0][0].location);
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
  fill_address(mark, operands[1]);
  if (const Symbol* owner = program_.layout.owner_of(mark.data_space, mark.data_address)) {
    mark.words = owner->address + owner->words - mark.data_address;
    mark.fraction_bits = owner->fraction_bits.value_or(0);
  }
  if (operands.size() > 2) {
    mark.words = evaluator.integer(operands[2], 1, kMaxSharedWords, "the number of words");
  }
  if (operands.size() > 3) mark.fraction_bits = evaluator.fraction_bits(operands[3]);
  check_extent(mark, operands[1][0].location);
  if (mark.words == 0) {
    fail(operands[1][0].location, "no label owns this address; give the number of words");
  }
  const Mark& first = *first_probes_.emplace(mark.name, &mark).first->second;
  if (first.words != mark.words) {
    fail(directive.name.location,
         fmt::format("the probe '{}' has {} words here, but {} at {}", mark.name, mark.words,
                     first.words, first.place.text()));
  }
}

void Marks::fill_address(Mark& mark, Tokens address) {
  const Location& location = address[0].location;
  mark.data_space = program_.evaluator.value(address).space.value_or(Space::kX);
  mark.data_address = program_.evaluator.integer(address, 0, kAddressLimit, "the address");
  if (mark.data_space == Space::kP) fail(location, "this address is in program memory, not data");
}

void Marks::check_extent(const Mark& mark, const Location& location) const {
  const Section section = section_at(mark.data_space, mark.data_address);
  if (mark.data_address + mark.words > program_.layout.end_of(section)) {
    fail(location, fmt::format("the words to sample run past the end of section {}",
                               kSectionNames[static_cast<int>(section)]));
  }
}

void Marks::refuse_waiting(std::string_view obstacle) const {
  if (!waiting_) return;
  fail(waiting_->location, fmt::format("'{}' marks the next instruction, but {} comes first",
                                       waiting_->text, obstacle));
}

void Marks::check_label(const Token& label) const {
  if (!waiting_to_act_) return;
  fail(waiting_to_act_->location,
       fmt::format("'{}' would take effect whenever control reaches the label '{}'; put it "
                   "after the label, or before an earlier instruction",
                   waiting_to_act_->text, label.text));
}

}  // namespace earsim::assembly
