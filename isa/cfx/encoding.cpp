// Parts to words and back.
#include <algorithm>

#include "isa/cfx/semantics.hpp"
#include "isa/cfx/table.hpp"

namespace earsim::cfx {
namespace {

constexpr int kInstructionBits = 32;

std::uint32_t low_bits(std::int64_t value, int bits) {
  return static_cast<std::uint32_t>(value) & ((1U << bits) - 1);
}

/// What the field holds for `value`, before it is cut to the field's width.
std::int64_t field_code(const Field& field, std::int64_t value, std::uint32_t address) {
  const auto& choices = field.type->choices;
  switch (field.type->kind) {
    case OperandType::Kind::kChoice: {
      const auto found = std::ranges::find(choices, value, &Choice::value);
      return found == choices.end() ? -1 : found - choices.begin();
    }
    case OperandType::Kind::kLoopEnd:
      return value - address - 2;
    default:
      return value;
  }
}

std::optional<std::int32_t> field_value(const Field& field, std::uint32_t code,
                                        std::uint32_t address) {
  switch (field.type->kind) {
    case OperandType::Kind::kChoice:
      if (code >= field.type->choices.size()) return std::nullopt;
      return field.type->choices[code].value;
    case OperandType::Kind::kUnsigned:
      return code;
    case OperandType::Kind::kLoopEnd:
      return address + 2 + code;
    default:
      return sign_extend(code, field.bits);
  }
}

std::optional<std::uint32_t> encode_part(const Part& part, std::uint32_t address) {
  std::uint32_t bits = part.operation->match;
  const auto* operand = part.operands.begin();
  for (const Field& field : part.operation->fields) {
    if (!fits(field, *operand, address)) return std::nullopt;
    bits |= low_bits(field_code(field, *operand++, address), field.bits) << field.shift;
  }
  return bits;
}

std::optional<Part> decode_part(Slot slot, std::uint32_t bits, std::uint32_t address) {
  const auto table = operations();
  const auto found = std::ranges::find_if(table, [&](const Operation& operation) {
    return operation.slot == slot && (bits & operation.mask) == operation.match;
  });
  if (found == table.end()) return std::nullopt;
  Part part{&*found};
  auto* operand = part.operands.begin();
  for (const Field& field : found->fields) {
    const auto value = field_value(field, low_bits(bits >> field.shift, field.bits), address);
    if (!value) return std::nullopt;
    *operand++ = *value;
  }
  return part;
}

bool is_nop(const Operation& operation) { return operation.syntax == "nop"; }

std::optional<Part> part_for(Slot slot, std::span<const Part> parts) {
  for (const Part& part : parts) {
    if (part.operation->slot == slot) return part;
  }
  for (const Operation& operation : operations()) {
    if (operation.slot == slot && is_nop(operation)) return Part{&operation};
  }
  return std::nullopt;
}

std::optional<InstructionWord> encode_in(const Format& format, std::span<const Part> parts,
                                         std::uint32_t address) {
  InstructionWord word = format.prefix;
  std::size_t placed = 0;
  for (const Slot slot : format.slots) {
    const std::optional<Part> part = part_for(slot, parts);
    const auto bits = part ? encode_part(*part, address) : std::nullopt;
    if (!bits) return std::nullopt;
    word = word << slot_bits(slot) | *bits;
    placed += std::ranges::any_of(parts, [&](const Part& p) { return p.operation->slot == slot; });
  }
  return placed == parts.size() ? std::optional(word) : std::nullopt;
}

}  // namespace

std::span<const Format> formats() {
  using enum Slot;
  static const std::vector<Format> formats = {
      {0b00, 2, {kWhole}},
      {0b010, 3, {kCompute, kTransfer}},
      {0b011, 3, {kCompute, kTransferX, kTransferY}},
      {0b10, 2, {kUnit0, kUnit1, kTransfer}},
      {0b11, 2, {kUnit0, kUnit1, kTransferX, kTransferY}},
  };
  return formats;
}

int slot_bits(Slot slot) {
  constexpr std::array kBits = {30, 13, 7, 7, 16, 8, 8};  // in the order of Slot
  return kBits.at(static_cast<int>(slot));
}

bool fits(const Field& field, std::int64_t value, std::uint32_t address) {
  const std::int64_t code = field_code(field, value, address);
  const bool as_signed = code == sign_extend(code, field.bits);
  const bool as_unsigned = code >> field.bits == 0;
  if (field.type->kind == OperandType::Kind::kSigned) return as_signed;
  return as_unsigned || (field.type->kind == OperandType::Kind::kWord && as_signed);
}

std::optional<InstructionWord> encode(std::span<const Part> parts, std::uint32_t address) {
  for (const Format& format : formats()) {
    if (const auto word = encode_in(format, parts, address)) return word;
  }
  return std::nullopt;
}

std::vector<Part> decode(InstructionWord word, std::uint32_t address) {
  const Format& format = *std::ranges::find_if(formats(), [&](const Format& candidate) {
    return word >> (kInstructionBits - candidate.prefix_bits) == candidate.prefix;
  });
  std::vector<Part> parts;
  int shift = kInstructionBits - format.prefix_bits;
  for (const Slot slot : format.slots) {
    shift -= slot_bits(slot);
    const auto part = decode_part(slot, low_bits(word >> shift, slot_bits(slot)), address);
    if (!part) return {};
    if (!is_nop(*part->operation) || (shift == 0 && parts.empty())) parts.push_back(*part);
  }
  return written_twice(parts) ? std::vector<Part>() : parts;
}

}  // namespace earsim::cfx
