#include "isa/assembler/names.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numbers>

#include "isa/assembler/limits.hpp"
#include "isa/assembler/syntax.hpp"
#include "isa/registers.hpp"
#include "isa/text/suggest.hpp"

namespace earsim::assembly {

void refuse_reserved(const Token& name) {
  if (is_operand_word(name.text)) {
    fail(name.location,
         fmt::format("'{}' is a word of the instruction syntax; choose another name", name.text));
  }
}

Names::Names(const AssemblyInput& input) : tables_(input.tables) {
  predefine("pi", Value::of_real(std::numbers::pi));
  predefine("SHARED_BASE", {kSharedBase});
  for (const DeviceRegister& device : device_registers()) {
    predefine(device.name, {.integer = device.address, .space = Space::kX});
  }
  for (const DeviceConstant& constant : device_constants()) {
    predefine(constant.name, {constant.value});
  }
  for (const auto& [name, constant] : input.constants) {
    const double* real = std::get_if<double>(&constant);
    predefine(name, real ? Value::of_real(*real) : Value{std::get<std::int64_t>(constant)});
  }
}

void Names::predefine(std::string_view name, const Value& value) {
  if (!globals_.try_emplace(name, Definition{.value = value}).second) {
    throw InputError({std::string(name)},
                     "the assembler predefines this name; rename the parameter or constant");
  }
}

Definition& Names::define(const Token& name, Definition::Kind kind) {
  refuse_reserved(name);
  if (name.text == "@") fail(name.location, "a name is missing after this '@'");
  if (const Definition* old = find(name)) {
    if (old->location.file == nullptr) {
      fail(name.location,
           fmt::format("'{}' is predefined; choose another name, or use .default", name.text));
    }
    const bool same_line = old->location.place() == name.location.place();
    fail(name.location,
         same_line ? fmt::format("'{0}' is defined each time that this line is expanded; call it "
                                 "'@{0}' to make it local",
                                 name.text)
                   : fmt::format("'{}' is already defined, at {}", name.text,
                                 old->location.place().text()));
  }
  Definition& definition =
      name.text[0] == '@' ? locals_[{name.location.scope, name.text}] : globals_[name.text];
  definition.kind = kind;
  definition.location = name.location;
  return definition;
}

Definition* Names::find(const Token& name) {
  if (name.text[0] != '@') {
    const auto found = globals_.find(name.text);
    return found == globals_.end() ? nullptr : &found->second;
  }
  for (const Scope* scope = name.location.scope;; scope = scope->parent()) {
    const auto found = locals_.find({scope, name.text});
    if (found != locals_.end()) return &found->second;
    if (!scope->sees_parent()) return nullptr;
    if (++blocks_searched_ > kMaxBlocksSearched) {
      fail(name.location, fmt::format("local names have been sought beyond {} blocks in all; "
                                      "define '{}' nearer to its uses",
                                      kMaxBlocksSearched, name.text));
    }
  }
}

const Table* Names::find_table(std::string_view name) const {
  const auto found = tables_.find(std::string(name));
  return found == tables_.end() ? nullptr : &found->second;
}

const Table& Names::table(const Token& name) const {
  if (const Table* found = find_table(name.text)) return *found;
  const auto name_of = [](const auto& entry) { return entry.first; };
  fail(name.location, fmt::format("the model has no table '{}'{}", name.text,
                                  did_you_mean(name.text, tables_, name_of)));
}

void Names::fail_unknown(const Token& name, std::string_view remark) const {
  if (is_operand_word(name.text)) {
    fail(name.location, fmt::format("expected a number, not '{}'", name.text));
  }
  if (find_table(name.text) != nullptr) {
    fail(name.location, fmt::format("the table '{0}' has no address yet; place it with '.table "
                                    "{0}'",
                                    name.text));
  }
  std::vector<std::string> known;
  known.reserve(globals_.size() + locals_.size());
  for (const auto& [each, definition] : globals_) known.emplace_back(each);
  for (const auto& [key, definition] : locals_) known.emplace_back(key.second);
  std::ranges::sort(known);
  if (std::ranges::binary_search(known, name.text)) {
    fail(name.location,
         fmt::format("'{}' is local to another function, macro, repeat or file", name.text));
  }
  fail(name.location,
       fmt::format("unknown name '{}'{}{}", name.text, remark, did_you_mean(name.text, known)));
}

}  // namespace earsim::assembly
