// The CFX instruction table: the one definition of every operation's syntax, encoding and meaning.
//
// An instruction is one 32-bit word. Its format divides it into slots, and each slot holds one
// operation. In source, the operations of an instruction are joined by `||`, in any order.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace earsim::cfx {

using InstructionWord = std::uint32_t;

enum class Slot : std::uint8_t {
  kWhole,      ///< control flow and long constants; shares its word with nothing
  kCompute,    ///< any one computation
  kUnit0,      ///< the first of two computations, into a0 or a1
  kUnit1,      ///< the second, into a2 or a3
  kTransfer,   ///< any one transfer, register move or address update
  kTransferX,  ///< the first of two transfers: X memory through r0 to r3
  kTransferY,  ///< the second: Y memory through r4 to r7
};

/// One way of writing an operand, and the value that the semantics receive for it.
struct Choice {
  std::string_view text;
  std::int32_t value;
};

/// What may stand for an operand.
struct OperandType {
  enum class Kind : std::uint8_t {
    kChoice,    ///< one of `choices`, encoded as its index
    kSigned,    ///< an expression, in two's complement
    kUnsigned,  ///< an expression that is not negative
    kWord,      ///< an expression for a 24-bit word, signed or unsigned
    kLoopEnd,   ///< the address after a loop's body, encoded as the body's length less one
  };
  std::string_view name;
  Kind kind = Kind::kChoice;
  std::vector<Choice> choices;
};

inline constexpr int kMaxOperands = 5;
/// Operand values, in the order of the syntax: a choice's value, or the number as written.
using Operands = std::array<std::int32_t, kMaxOperands>;

struct Field {
  const OperandType* type;
  int shift;  ///< within the slot
  int bits;
  char letter;  ///< what the operation's summary calls it
};

struct Semantics;

struct Operation {
  Slot slot;
  /// As written in source, with "{}" for each operand, such as "ld {}, {}:[{}]{}".
  std::string_view syntax;
  std::string_view summary;
  /// A slot's bits hold this operation when (bits & mask) == match.
  std::uint32_t mask;
  std::uint32_t match;
  std::vector<Field> fields;  ///< one for each "{}"
  const Semantics* semantics;
};

/// Every operation. Several may share a syntax; an assembler takes the first ones that encode.
std::span<const Operation> operations();

/// A way of dividing a word: the prefix at the top, then the slots.
struct Format {
  std::uint32_t prefix;
  int prefix_bits;
  std::vector<Slot> slots;
};

std::span<const Format> formats();
int slot_bits(Slot slot);

/// An operation with its operands.
struct Part {
  const Operation* operation;
  Operands operands{};
};

/// Whether `value` can be encoded in the field of an instruction at `address`.
bool fits(const Field& field, std::int64_t value, std::uint32_t address);

/// The word for these parts, in any order; nothing if no format has slots for them all, or an
/// operand does not fit. Slots left over are filled with `nop`.
std::optional<InstructionWord> encode(std::span<const Part> parts, std::uint32_t address);

/// The parts of a word in the order of its slots, without filling `nop`s (a lone `nop` stays);
/// empty if the word is no instruction.
std::vector<Part> decode(InstructionWord word, std::uint32_t address);

/// The name of a register that two of the parts write, which makes an instruction illegal.
std::optional<std::string_view> written_twice(std::span<const Part> parts);

}  // namespace earsim::cfx
