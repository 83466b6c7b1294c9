#include "isa/assembler/instruction.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "isa/assembler/syntax.hpp"

namespace earsim::assembly {
namespace {

using cfx::Slot;
using FieldKind = cfx::OperandType::Kind;

/// A number that does not fit its field.
struct Misfit {
  const cfx::Field* field;
  std::int64_t value;
  Location location;
};

/// What one part of an instruction could be.
struct Candidates {
  Tokens tokens;
  std::vector<cfx::Part> parts;
  std::optional<Misfit> misfit;  ///< in the widest field that refused a number
  Value labelled;

  const Location& location() const { return tokens[0].location; }
  bool offers(Slot slot) const {
    return std::ranges::any_of(parts,
                               [&](const auto& part) { return part.operation->slot == slot; });
  }
};

std::string range_of(const cfx::Field& field) {
  const std::int64_t count = std::int64_t{1} << field.bits;
  return fmt::format("from {} to {}", field.type->kind == FieldKind::kUnsigned ? 0 : -count / 2,
                     (field.type->kind == FieldKind::kSigned ? count / 2 : count) - 1);
}

[[noreturn]] void refuse_misfit(const Misfit& misfit, Address address) {
  const cfx::Field& field = *misfit.field;
  if (field.type->kind != FieldKind::kLoopEnd) {
    fail(misfit.location, fmt::format("the {} is {}; it must be {}", field.type->name, misfit.value,
                                      range_of(field)));
  }
  fail(misfit.location,
       fmt::format("a loop's body has 1 to {} instructions, and its end is the label after them; "
                   "this end is {}",
                   1 << field.bits,
                   misfit.value <= address + 1
                       ? "too early"
                       : fmt::format("after {}", misfit.value - address - 1)));
}

/// Returns false if a number does not fit.
bool fill_numbers(Match& match, Address address, Evaluator& evaluator, Candidates& candidates) {
  const std::vector<cfx::Field>& fields = match.part.operation->fields;
  for (std::size_t i = 0; i < fields.size(); ++i) {
    if (match.numbers[i].empty()) continue;
    const Location& location = match.numbers[i][0].location;
    const Value value = evaluator.value(match.numbers[i]);
    const std::int64_t number = to_integer(value, location);
    if (const auto wanted = address_space(match.part, fields[i])) {
      require_space(value, *wanted, location);
    }
    if (number != static_cast<std::int32_t>(number) || !cfx::fits(fields[i], number, address)) {
      if (!candidates.misfit || candidates.misfit->field->bits < fields[i].bits) {
        candidates.misfit = {&fields[i], number, location};
      }
      return false;
    }
    match.part.operands[i] = static_cast<std::int32_t>(number);
    if (value.symbol) candidates.labelled = value;
  }
  return true;
}

Candidates find_candidates(Tokens tokens, Address address, Names& names, Evaluator& evaluator) {
  Candidates candidates{tokens};
  for (Match& match : match_part(tokens, names)) {
    if (fill_numbers(match, address, evaluator, candidates)) candidates.parts.push_back(match.part);
  }
  if (candidates.parts.empty() && candidates.misfit) refuse_misfit(*candidates.misfit, address);
  return candidates;
}

bool share_a_format(std::span<const cfx::Part> parts) {
  return std::ranges::any_of(cfx::formats(), [&](const cfx::Format& format) {
    return std::ranges::all_of(parts, [&](const cfx::Part& part) {
      return std::ranges::contains(format.slots, part.operation->slot);
    });
  });
}

/// Extends `chosen` by the first candidates of the remaining parts that encode together.
std::optional<cfx::InstructionWord> choose(std::span<const Candidates> all,
                                           std::vector<cfx::Part>& chosen, Address address) {
  if (chosen.size() == all.size()) return cfx::encode(chosen, address);
  for (const cfx::Part& part : all[chosen.size()].parts) {
    chosen.push_back(part);
    if (share_a_format(chosen)) {
      if (const auto word = choose(all, chosen, address)) return word;
    }
    chosen.pop_back();
  }
  return std::nullopt;
}

void refuse_computations(const Candidates& first, const Candidates& second) {
  for (const Candidates* each : {&first, &second}) {
    if (each->offers(Slot::kUnit0) || each->offers(Slot::kUnit1)) continue;
    fail(each->location(),
         "this cannot be one of two computations; those are mpy, mac, msu, clr, and two-operand "
         "add, sub or copy from a data register");
  }
  if (first.offers(Slot::kUnit0) == second.offers(Slot::kUnit0)) {
    fail(second.location(),
         "both computations use the same unit; one must write a0 or a1, and the other a2 or a3");
  }
}

void refuse_transfers(const Candidates& first, const Candidates& second) {
  for (const Candidates* each : {&first, &second}) {
    if (each->offers(Slot::kTransferX) || each->offers(Slot::kTransferY)) continue;
    fail(each->location(),
         "this cannot be one of two transfers; those load or store a data register or accumulator "
         "through x:[r0..r3] or y:[r4..r7], with no update, +, +n or +n%");
  }
  if (const bool x = first.offers(Slot::kTransferX); x == second.offers(Slot::kTransferX)) {
    fail(second.location(), fmt::format("both transfers use {} memory; one must use {}",
                                        x ? 'X' : 'Y', x ? 'Y' : 'X'));
  }
}

[[noreturn]] void refuse_whole_word(const Candidates& part) {
  if (part.misfit) {
    fail(part.misfit->location,
         fmt::format("in parallel with other parts, this number must be {}, not {}",
                     range_of(*part.misfit->field), part.misfit->value));
  }
  fail(part.location(),
       fmt::format("this form of '{}' takes a whole word; give it a line of its own",
                   part.tokens[0].text));
}

[[noreturn]] void refuse_combination(std::span<const Candidates> all) {
  std::vector<const Candidates*> computations;
  std::vector<const Candidates*> transfers;
  for (const Candidates& part : all) {
    const bool computes = part.offers(Slot::kCompute);
    if (!computes && !part.offers(Slot::kTransfer)) refuse_whole_word(part);
    auto& group = computes ? computations : transfers;
    if (group.size() == 2) {
      fail(part.location(), fmt::format("an instruction has at most two {}",
                                        computes ? "computations" : "transfers"));
    }
    group.push_back(&part);
  }
  if (computations.size() == 2) refuse_computations(*computations[0], *computations[1]);
  if (transfers.size() == 2) refuse_transfers(*transfers[0], *transfers[1]);
  fail(all[0].location(), "no instruction format holds these parts together");
}

}  // namespace

EncodedInstruction encode_instruction(Tokens tokens, Address address, Names& names,
                                      Evaluator& evaluator) {
  constexpr std::size_t kMostParts = 4;
  std::vector<Candidates> all;
  all.reserve(kMostParts);
  for (const Tokens part : split(tokens, sign("||"))) {
    all.push_back(find_candidates(part, address, names, evaluator));
    if (all.size() > kMostParts) refuse_combination(all);
  }
  std::vector<cfx::Part> chosen;
  chosen.reserve(all.size());
  const auto word = choose(all, chosen, address);
  if (!word) refuse_combination(all);
  if (const auto name = cfx::written_twice(chosen)) {
    fail(all.back().location(), fmt::format("two parts of this instruction write {}", *name));
  }
  EncodedInstruction encoded{*word, loop_end_of(chosen[0])};
  for (const Candidates& part : all) {
    if (part.labelled.symbol) encoded.labelled = part.labelled;
  }
  return encoded;
}

std::optional<Address> loop_end_of(const cfx::Part& part) {
  const std::vector<cfx::Field>& fields = part.operation->fields;
  for (std::size_t i = 0; i < fields.size(); ++i) {
    if (fields[i].type->kind == FieldKind::kLoopEnd) return part.operands[i];
  }
  return std::nullopt;
}

}  // namespace earsim::assembly
