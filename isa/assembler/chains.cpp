#include "isa/assembler/chains.hpp"

#include <fmt/core.h>

#include <string>
#include <vector>

#include "isa/hear/chain.hpp"
#include "isa/text/suggest.hpp"

namespace earsim::assembly {
namespace {

const hear::Function& hear_function(const Token& name) {
  if (const hear::Function* function = hear::find_function(name.text)) return *function;
  fail(name.location,
       fmt::format("unknown HEAR function '{}'{}", name.text,
                   did_you_mean(name.text, hear::functions(), &hear::Function::name)));
}

}  // namespace

void Chains::begin(const Directive& directive) {
  directive.expect(1, 2, "NAME[, interrupt=N]");
  const Token& name = only_name(directive.operands[0], "the chain");
  program_.layout.select(Section::kShared);
  program_.layout.label(name);
  program_.image.chains.push_back({std::string(name.text), program_.layout.here()});
  open_ = true;
}

void Chains::refuse_unused_name() const {
  if (!step_name_) return;
  fail(step_name_->location, "in a chain a label names the next step, and this one has none");
}

void Chains::name_step(const Token& name) {
  refuse_unused_name();
  step_name_ = name;
}

void Chains::place_step(Tokens tokens, const Location& line) {
  const hear::Function& function = hear_function(tokens[0]);
  const Address address = program_.layout.reserve(1 + std::ssize(function.parameters), line);
  program_.image.chains.back().steps.push_back(
      {std::string(step_name_ ? step_name_->text : function.name), address});
  step_name_.reset();
  program_.note_source(Space::kX, address, line);
  program_.later(tokens, [this, address](Tokens kept) { encode_step(kept, address); });
}

void Chains::encode_step(Tokens tokens, Address address) {
  const hear::Function& function = hear_function(tokens[0]);
  std::vector<hear::Argument> arguments;
  for (const Tokens argument : split(tokens.subspan(1))) {
    const Token& key = argument[0];
    const Value value = program_.evaluator.value(assigned_value(argument));
    const hear::Parameter* parameter = function.find_parameter(key.text);
    if (parameter != nullptr && parameter->kind == hear::Parameter::Kind::kAddress && value.space &&
        section_at(*value.space, value.integer) != Section::kShared) {
      fail(key.location, fmt::format("'{}' is in {} memory, which HEAR cannot reach; put it in "
                                     "'.section shared'",
                                     key.text, space_name(*value.space)));
    }
    if (parameter != nullptr) {
      program_.note_label_use(Space::kX, address + 1 + (parameter - function.parameters.data()),
                              value);
    }
    arguments.push_back({key.text, to_integer(value, key.location), key.location.place()});
  }
  const Location& location = tokens[0].location;
  try {
    const hear::Step step = hear::make_step(function.name, arguments, location.place());
    for (const Word24 word : hear::encode(step)) {
      program_.layout.write(Section::kShared, address++, word);
    }
  } catch (const InputError& error) {
    throw InputError(error.place(), error.cause() + location.origin());
  }
}

void Chains::end(const Directive& directive) {
  refuse_unused_name();
  const Address address = program_.layout.reserve(1, directive.name.location);
  program_.layout.end_label();
  open_ = false;
  program_.later(directive.line, [this, address](Tokens kept) {
    const Directive opener(kept);
    std::optional<int> interrupt;
    if (opener.operands.size() > 1) {
      const Tokens option = opener.operands[1];
      if (option[0].text != "interrupt") fail(option[0].location, "expected interrupt=N");
      interrupt = program_.evaluator.integer(assigned_value(option), 0, hear::kChainInterrupts - 1,
                                             "the chain's interrupt");
    }
    program_.layout.write(Section::kShared, address, hear::encode_end(interrupt));
  });
}

}  // namespace earsim::assembly
