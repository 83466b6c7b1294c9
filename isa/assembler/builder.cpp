#include "isa/assembler/builder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>
#include <utility>

#include "isa/assembler/data.hpp"

namespace earsim::assembly {

void Builder::restore(const Context& context) {
  program_.layout.select(context.section);
  code_.row = context.row;
}

void Builder::label(const Token& name) {
  if (in_chain()) return chains_.name_step(name);
  if (program_.layout.section() == Section::kProgram) marks_.check_label(name);
  program_.layout.label(name);
}

void Builder::statement(Tokens tokens, const Location& line) {
  if (in_chain()) {
    chains_.place_step(tokens, line);
  } else {
    code_.place_instruction(tokens, line);
  }
  marks_.attach();
}

bool Builder::directive(const Directive& directive, bool has_label) {
  const std::string_view name = directive.name.text;
  if (name != ".saturates") refuse_in_chain(directive);
  if (name == ".entry") {
    if (has_label) fail(directive.name.location, "a label here would not be the start of the code");
    marks_.refuse_waiting("'.entry'");
    code_.place_entry(directive);
  } else if (name == ".vector") {
    code_.place_vector(directive);
  } else if (name == ".profile") {
    code_.set_row(directive);
  } else {
    return data_directive(directive, has_label) || position_directive(directive, has_label) ||
           mark_directive(directive);
  }
  return true;
}

bool Builder::mark_directive(const Directive& directive) {
  constexpr std::pair<std::string_view, Mark::Kind> kMarks[] = {
      {".probe", Mark::Kind::kProbe},          {".decision", Mark::Kind::kDecision},
      {".frame_done", Mark::Kind::kFrameDone}, {".bound", Mark::Kind::kLoopBound},
      {".saturates", Mark::Kind::kSaturates},
  };
  for (const auto& [name, kind] : kMarks) {
    if (name != directive.name.text) continue;
    marks_.add(directive, kind, in_chain());
    return true;
  }
  return false;
}

bool Builder::position_directive(const Directive& directive, bool has_label) {
  const std::string_view name = directive.name.text;
  if (name != ".section" && name != ".align" && name != ".org") return false;
  if (has_label) {
    fail(directive.name.location,
         fmt::format("the label would name the address before '{}'; put it after", name));
  }
  if (name == ".section") {
    select_section(program_, directive);
    return true;
  }
  if (program_.layout.section() == Section::kProgram) marks_.refuse_waiting("a gap");
  (name == ".align" ? align_section : set_origin)(program_, directive);
  return true;
}

bool Builder::data_directive(const Directive& directive, bool has_label) {
  const std::string_view name = directive.name.text;
  if (name == ".word") {
    const Address first = program_.layout.here();
    place_words(program_, directive);
    if (program_.layout.section() != Section::kProgram) return true;
    code_.note_words(first, directive.name.location);
    marks_.attach();
  } else if (const auto fraction_bits = named_format(name.substr(1))) {
    place_reals(program_, directive, *fraction_bits);
  } else if (name == ".zero" || name == ".space") {
    place_block(program_, directive);
  } else if (name == ".table") {
    place_table(program_, directive, has_label);
  } else {
    return false;
  }
  return true;
}

void Builder::refuse_in_chain(const Directive& directive) const {
  if (!in_chain()) return;
  fail(directive.name.location, fmt::format("'{}' cannot stand in a chain", directive.name.text));
}

std::string_view Builder::begin_function(const Directive& directive) {
  refuse_in_chain(directive);
  marks_.refuse_waiting("the start of a function");
  return code_.begin_function(directive);
}

void Builder::end_function() {
  marks_.refuse_waiting("the end of the function");
  code_.end_function();
}

void Builder::begin_chain(const Directive& directive) {
  refuse_in_chain(directive);
  marks_.refuse_waiting("the start of a chain");
  chains_.begin(directive);
}

void Builder::end_chain(const Directive& directive) {
  marks_.refuse_waiting("the end of the chain");
  chains_.end(directive);
}

Image Builder::finish() {
  marks_.refuse_waiting("the end of the source");
  program_.layout.end_label();
  program_.layout.check_capacity();
  program_.evaluator.reach_end_of_source();
  for (const auto& [tokens, work] : program_.deferred) work(tokens);
  code_.finish();
  program_.layout.finish();
  const auto in_order = [](const SourceLine& left, const SourceLine& right) {
    return std::tie(right.space, left.address) < std::tie(left.space, right.address);
  };
  std::vector<SourceLine>& lines = program_.image.lines;
  if (!std::ranges::is_sorted(lines, in_order)) std::ranges::sort(lines, in_order);
  return std::move(program_.image);
}

}  // namespace earsim::assembly
