// Encodings never overlap, and go from parts to words to text and back unchanged.
#include <random>

#include "isa/assembler/assembler.hpp"
#include "isa/assembler/disassembler.hpp"
#include "isa/cfx/table.hpp"
#include "support/catch.hpp"

namespace earsim::cfx {
namespace {

/// The least or the greatest operand that a field takes, or one between, at address 0.
std::int32_t some_operand(const Field& field, std::mt19937& random) {
  const std::vector<Choice>& choices = field.type->choices;
  if (!choices.empty()) return choices[random() % choices.size()].value;
  const std::int32_t count = 1 << field.bits;
  const std::int32_t offsets[] = {0, count - 1, static_cast<std::int32_t>(random() % count)};
  const std::int32_t offset = offsets[random() % 3];
  if (field.type->kind == OperandType::Kind::kUnsigned) return offset;
  return field.type->kind == OperandType::Kind::kLoopEnd ? offset + 2 : offset - count / 2;
}

Part some_part(const Operation& operation, std::mt19937& random) {
  Part part{&operation};
  for (std::size_t i = 0; i < operation.fields.size(); ++i) {
    part.operands[i] = some_operand(operation.fields[i], random);
  }
  return part;
}

/// The operation with an operation of its own kind in each other slot that must be filled.
std::vector<Part> some_instruction(const Operation& operation, std::mt19937& random) {
  const auto format = std::ranges::find_if(formats(), [&](const Format& each) {
    return std::ranges::count(each.slots, operation.slot) == 1;
  });
  std::vector<Part> parts;
  for (const Slot slot : format->slots) {
    const Operation* chosen = &operation;
    while (chosen->slot != slot || chosen->syntax == "nop") {
      chosen = &operations()[random() % operations().size()];
    }
    parts.push_back(some_part(*chosen, random));
  }
  return parts;
}

}  // namespace

TEST_CASE("no bits spell two operations", "[cfx]") {
  for (const Operation& first : operations()) {
    for (const Operation& second : operations()) {
      if (&first >= &second || first.slot != second.slot) continue;
      INFO(first.syntax << " and " << second.syntax);
      CHECK(((first.match ^ second.match) & first.mask & second.mask) != 0);
    }
  }
}

TEST_CASE("each bit of a slot is fixed, or belongs to one operand", "[cfx]") {
  for (const Operation& operation : operations()) {
    INFO(operation.syntax);
    std::uint32_t taken = operation.mask;
    for (const Field& field : operation.fields) {
      const std::uint32_t bits = ((1U << field.bits) - 1) << field.shift;
      CHECK((taken & bits) == 0);
      taken |= bits;
    }
    CHECK(taken == (1U << slot_bits(operation.slot)) - 1);
    CHECK((operation.match & ~operation.mask) == 0);
  }
}

TEST_CASE("each word has one format, whose slots fill it", "[cfx]") {
  for (std::uint32_t top = 0; top < 256; ++top) {
    CHECK(std::ranges::count_if(formats(), [&](const Format& format) {
            return top << 24 >> (32 - format.prefix_bits) == format.prefix;
          }) == 1);
  }
  for (const Format& format : formats()) {
    int bits = format.prefix_bits;
    for (const Slot slot : format.slots) bits += slot_bits(slot);
    CHECK(bits == 32);
  }
  CHECK(decode(0, 0).empty());
}

TEST_CASE("every operation survives encoding, decoding and disassembly", "[cfx]") {
  std::mt19937 random(3);
  for (const Operation& operation : operations()) {
    if (operation.syntax == "nop") continue;
    for (int done = 0; done < 12;) {
      const std::vector<Part> parts = some_instruction(operation, random);
      if (written_twice(parts)) continue;
      ++done;
      const InstructionWord word = encode(parts, 0).value_or(0);
      const std::string text = disassemble_instruction(word, 0);
      INFO(operation.syntax << " in " << text);
      REQUIRE(std::ranges::equal(decode(word, 0), parts, [](const Part& left, const Part& right) {
        return left.operation == right.operation && left.operands == right.operands;
      }));
      // The assembler may pick a shorter form of the same instruction. The last word ends any loop.
      const Image image = assemble_text(text + "\n.org 1024\nnop");
      REQUIRE(disassemble_instruction(image.segments[0].words[0], 0) == text);
    }
  }
}

}  // namespace earsim::cfx
