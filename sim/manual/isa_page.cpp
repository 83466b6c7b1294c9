#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "isa/assembler/syntax.hpp"
#include "isa/cfx/table.hpp"
#include "sim/host/input_file.hpp"
#include "sim/manual/pages.hpp"
#include "sim/report/text_table.hpp"

namespace earsim {
namespace {

using cfx::Slot;

struct SlotText {
  Slot slot;
  std::string_view name;
  std::string_view heading;
};

constexpr SlotText kSlotTexts[] = {
    {Slot::kCompute, "compute", "A computation, with up to two transfers"},
    {Slot::kUnit0, "unit 0", "The first of two computations"},
    {Slot::kUnit1, "unit 1", "The second of two computations"},
    {Slot::kTransfer, "transfer", "A transfer, with up to two computations"},
    {Slot::kTransferX, "X transfer", "The first of two transfers"},
    {Slot::kTransferY, "Y transfer", "The second of two transfers"},
    {Slot::kWhole, "whole", "An operation that shares its word with nothing"},
};

std::string format_table() {
  TextTable table("ll", {"Top bits", "Then these slots (bits)"});
  for (const cfx::Format& format : cfx::formats()) {
    std::vector<std::string> slots;
    slots.reserve(format.slots.size());
    for (const Slot slot : format.slots) {
      slots.push_back(fmt::format("{} ({})",
                                  std::ranges::find(kSlotTexts, slot, &SlotText::slot)->name,
                                  cfx::slot_bits(slot)));
    }
    table.add({fmt::format("`{:0{}b}`", format.prefix, format.prefix_bits),
               fmt::format("{}", fmt::join(slots, ", "))});
  }
  return table.markdown();
}

std::string operand_values(const cfx::OperandType& type) {
  using enum cfx::OperandType::Kind;
  if (type.kind == kSigned) return "in two's complement";
  if (type.kind == kUnsigned) return "from 0";
  if (type.kind == kWord) return "signed or unsigned";
  if (type.kind == kLoopEnd)
    return "the address after the body, encoded as the body's length less one";
  std::vector<std::string> choices;
  choices.reserve(type.choices.size());
  for (const cfx::Choice& choice : type.choices) {
    choices.push_back(choice.text.empty() ? "nothing" : fmt::format("`{}`", choice.text));
  }
  return fmt::format("{}", fmt::join(choices, " "));
}

std::string operand_table() {
  std::map<std::string_view, std::pair<const cfx::OperandType*, std::set<char>>> by_name;
  for (const cfx::Operation& operation : cfx::operations()) {
    for (const cfx::Field& field : operation.fields) {
      by_name[field.type->name].first = field.type;
      by_name[field.type->name].second.insert(field.letter);
    }
  }
  std::set<std::vector<std::string>> rows;
  for (const auto& [name, use] : by_name) {
    rows.insert({fmt::format("*{}*", fmt::join(use.second, "*, *")), std::string(name),
                 operand_values(*use.first)});
  }
  TextTable table("lll", {"Letter", "Operand", "Values, in the order of their codes"});
  for (const std::vector<std::string>& row : rows) table.add(row);
  return table.markdown();
}

std::string bit_pattern(const cfx::Operation& operation) {
  std::string bits = fmt::format("{:0{}b}", operation.match, cfx::slot_bits(operation.slot));
  for (const cfx::Field& field : operation.fields) {
    bits.replace(bits.size() - field.shift - field.bits, field.bits, field.bits, field.letter);
  }
  return bits;
}

std::string operation_table(Slot slot) {
  TextTable table("lll", {"Syntax", "Meaning", "Bits"});
  for (const cfx::Operation& operation : cfx::operations()) {
    if (operation.slot != slot) continue;
    const std::string syntax = assembly::spell(operation, [&](std::size_t index) {
      return fmt::format("{{{}}}", operation.fields[index].letter);
    });
    table.add({fmt::format("`{}`", syntax), std::string(operation.summary),
               fmt::format("`{}`", bit_pattern(operation))});
  }
  return table.markdown();
}

}  // namespace

std::string isa_manual() {
  std::string page = read_file(built_in_path("sim/manual/isa_preface.txt"));
  page +=
      "## Formats\n\nThe assembler takes the first encoding that fits, and fills a compute or "
      "transfer slot that is\nleft over with `nop`.\n\n" +
      format_table();
  page +=
      "\n## Operands\n\nA number has as many bits as its letter has in the operation's row.\n\n" +
      operand_table();
  for (const SlotText& text : kSlotTexts) {
    page += fmt::format("\n## {}\n\nSlot: {}.\n\n{}", text.heading, text.name,
                        operation_table(text.slot));
  }
  return page;
}

}  // namespace earsim
