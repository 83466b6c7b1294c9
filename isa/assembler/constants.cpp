#include "isa/assembler/constants.hpp"

#include <string>

namespace earsim::assembly {
namespace {

std::string message_of(Program& program, std::span<const Tokens> pieces) {
  std::string message;
  for (const Tokens piece : pieces) {
    const bool is_string = piece.size() == 1 && piece[0].kind == Token::Kind::kString;
    message += is_string ? std::string(piece[0].text) : program.evaluator.value(piece).text();
  }
  return message;
}

void require_true(Program& program, const Directive& assertion) {
  if (program.evaluator.value(assertion.operands[0]).is_true()) return;
  const std::string message = message_of(program, std::span(assertion.operands).subspan(1));
  fail(assertion.name.location, message.empty() ? "this assertion does not hold" : message);
}

}  // namespace

void define_constant(Program& program, Tokens assignment) {
  const Tokens expression = assigned_value(assignment);
  const std::optional<Value> value = program.evaluator.try_value(expression);
  Definition& definition = program.names.define(assignment[0], Definition::Kind::kConstant);
  definition.value = value;
  if (value) return;
  definition.pending.assign(expression.begin(), expression.end());
  // A fault in it is reported even if nothing uses it.
  program.later(assignment.first(1), [&program](Tokens name) { program.evaluator.value(name); });
}

void define_default(Program& program, const Directive& directive) {
  directive.expect(1, 1, "NAME = VALUE");
  const Tokens assignment = directive.operands[0];
  if (is_assignment(assignment) && program.names.find(assignment[0]) != nullptr) return;
  define_constant(program, assignment);
}

void set_variable(Program& program, const Directive& directive) {
  directive.expect(1, 1, "NAME = VALUE");
  const Tokens assignment = directive.operands[0];
  const Value value = program.evaluator.value(assigned_value(assignment));
  Definition* variable = program.names.find(assignment[0]);
  if (variable == nullptr || variable->kind != Definition::Kind::kVariable) {
    variable = &program.names.define(assignment[0], Definition::Kind::kVariable);
  }
  variable->value = value;
}

void check_assertion(Program& program, const Directive& directive) {
  directive.expect(1, kAnyNumber, "CONDITION[, \"text\", ...]");
  // At once if it can be, since its message says more than the faults that would follow.
  if (program.evaluator.try_value(directive.operands[0])) return require_true(program, directive);
  program.later(directive.line,
                [&program](Tokens kept) { require_true(program, Directive(kept)); });
}

void raise_error(Program& program, const Directive& directive) {
  directive.expect(1, kAnyNumber, "\"text\", ...");
  fail(directive.name.location, message_of(program, directive.operands));
}

}  // namespace earsim::assembly
