// The letters that stand for operands in the rows of the instruction table.
#include <map>
#include <utility>

#include "isa/cfx/semantics.hpp"

namespace earsim::cfx {
namespace {

/// A choice among runs of registers, each given by its first and its count.
OperandType register_choice(std::string_view name,
                            std::initializer_list<std::pair<int, int>> runs) {
  OperandType type{name};
  for (const auto& [first, count] : runs) {
    for (int index = first; index < first + count; ++index) {
      type.choices.push_back({register_name(index), index});
    }
  }
  return type;
}

std::map<char, OperandType> make_operand_types() {
  using enum OperandType::Kind;
  std::map<char, OperandType> types;
  const auto define = [&](std::string_view letters, const OperandType& type) {
    for (const char letter : letters) types.emplace(letter, type);
  };
  define("d", register_choice("accumulator", {{kA0, 4}}));
  define("e", register_choice("accumulator of unit 0", {{kA0, 2}}));
  define("f", register_choice("accumulator of unit 1", {{kA0 + 2, 2}}));
  define("uv", register_choice("data register", {{kX0, 4}}));
  define("st", register_choice("data register or accumulator", {{kX0, 8}}));
  define("p", register_choice("pointer", {{kR0, 8}}));
  define("q", register_choice("X pointer", {{kR0, 4}}));
  define("r", register_choice("Y pointer", {{kR0 + 4, 4}}));
  define("ij", register_choice("address register", {{kR0, 12}}));
  define("gh", register_choice("general register", {{kX0, kCc}, {kA0Low, 4}}));
  define("wy", register_choice("any register", {{kX0, kLatch}, {kA0Low, 12}}));
  define("z", {"data space", kChoice, {{"x", 0}, {"y", 1}}});
  define("m", {"pointer update",
               kChoice,
               {{"", kStay},
                {"+", kUp},
                {"-", kDown},
                {"+n", kStep},
                {"+%", kRingUp},
                {"-%", kRingDown},
                {"+n%", kRingStep},
                {"+n~", kReversedStep}}});
  define("o", {"pointer update of a paired transfer",
               kChoice,
               {{"", kStay}, {"+", kUp}, {"+n", kStep}, {"+n%", kRingStep}}});
  // In the order of Condition.
  define(
      "c",
      {"condition", kChoice, {{"eq", 0}, {"ne", 1}, {"lt", 2}, {"le", 3}, {"gt", 4}, {"ge", 5}}});
  define("k", {"signed number", kSigned});
  define("n", {"count", kUnsigned});
  define("a", {"address", kUnsigned});
  define("x", {"word", kWord});
  define("l", {"end of the loop", kLoopEnd});
  return types;
}

}  // namespace

const OperandType& operand_type(char letter) {
  static const std::map<char, OperandType> types = make_operand_types();
  return types.at(letter);
}

}  // namespace earsim::cfx
