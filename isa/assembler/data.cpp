#include "isa/assembler/data.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "isa/assembler/limits.hpp"

namespace earsim::assembly {
namespace {

void require_data_section(const Program& program, const Directive& directive) {
  if (program.layout.section() != Section::kProgram) return;
  fail(directive.name.location,
       fmt::format("'{}' belongs in a data section; put '.section x', y or shared before it",
                   directive.name.text));
}

/// Places a word for each operand, at once if its value is known.
template <typename Convert>
void place_each(Program& program, const Directive& directive, Convert convert) {
  directive.expect(1, kAnyNumber, "VALUE, ...");
  const Section section = program.layout.section();
  const Space space = program.layout.space();
  for (const Tokens operand : directive.operands) {
    const Address address = program.layout.reserve(1, operand[0].location);
    const auto place = [=, &program](const Value& value, Tokens tokens) {
      program.layout.write(section, address, convert(value, tokens[0].location));
      program.note_label_use(space, address, value);
    };
    if (const auto value = program.evaluator.try_value(operand)) {
      place(*value, operand);
      continue;
    }
    program.later(operand,
                  [=, &program](Tokens kept) { place(program.evaluator.value(kept), kept); });
  }
}

}  // namespace

void select_section(Program& program, const Directive& directive) {
  directive.expect(1, 1, "program|x|y|shared");
  const Token& name = only_name(directive.operands[0], "the section");
  const auto* found = std::ranges::find(kSectionNames, lower_case(name.text));
  if (found == kSectionNames.end()) {
    fail(name.location,
         fmt::format("unknown section '{}'; they are program, x, y and shared", name.text));
  }
  program.layout.end_label();
  program.layout.select(Section(found - kSectionNames.begin()));
}

void align_section(Program& program, const Directive& directive) {
  directive.expect(1, 1, "WORDS");
  const std::int64_t step =
      program.evaluator.integer(directive.operands[0], 1, kAddressLimit, "the alignment");
  program.layout.skip_to((program.layout.here() + step - 1) / step * step, directive.name.location);
}

void set_origin(Program& program, const Directive& directive) {
  directive.expect(1, 1, "ADDRESS");
  program.layout.skip_to(program.evaluator.integer(directive.operands[0], program.layout.here(),
                                                   kAddressLimit, "the address"),
                         directive.name.location);
}

void place_words(Program& program, const Directive& directive) {
  const int bits = program.layout.section() == Section::kProgram ? 32 : kWordBits;
  place_each(program, directive, [bits](const Value& value, const Location& location) {
    const std::int64_t word = to_integer(value, location);
    if (word != sign_extend(word, bits) && word >> bits != 0) {
      fail(location, fmt::format("{} does not fit a word of {} bits", word, bits));
    }
    return static_cast<std::uint32_t>(word);
  });
}

void place_reals(Program& program, const Directive& directive, int fraction_bits) {
  require_data_section(program, directive);
  program.layout.note_format(fraction_bits);
  place_each(program, directive, [fraction_bits](const Value& value, const Location& location) {
    return static_cast<std::uint32_t>(to_fixed_point(value.number(), fraction_bits, location));
  });
}

void place_block(Program& program, const Directive& directive) {
  directive.expect(1, 2, "WORDS[, FORMAT]");
  require_data_section(program, directive);
  Layout& layout = program.layout;
  const std::int64_t count =
      program.evaluator.integer(directive.operands[0], 0, kMaxSectionWords, "the number of words");
  if (directive.operands.size() > 1) {
    layout.note_format(program.evaluator.fraction_bits(directive.operands[1]));
  }
  const Address first = layout.reserve(count, directive.name.location);
  if (directive.name.text != ".zero") return;
  for (Address i = 0; i < count; ++i) layout.write(layout.section(), first + i, 0);
}

void place_table(Program& program, const Directive& directive, bool has_label) {
  const bool whole = directive.operands.size() < 2;
  directive.expect(whole ? 1 : 3, 3, "NAME[, FIRST, COUNT]");
  require_data_section(program, directive);
  const Token& name = only_name(directive.operands[0], "the table");
  const Table& table = program.names.table(name);
  std::span<const Word24> words = table.words;
  Layout& layout = program.layout;
  if (!whole) {
    Evaluator& evaluator = program.evaluator;
    words = words.subspan(
        evaluator.integer(directive.operands[1], 0, std::ssize(words), "the first word"));
    words = words.first(
        evaluator.integer(directive.operands[2], 0, std::ssize(words), "the number of words"));
  } else if (!has_label) {
    layout.label(name);
  }
  if (table.fraction_bits) layout.note_format(*table.fraction_bits);
  Address address = layout.reserve(std::ssize(words), directive.name.location);
  for (const Word24 word : words) layout.write(layout.section(), address++, word);
}

}  // namespace earsim::assembly
