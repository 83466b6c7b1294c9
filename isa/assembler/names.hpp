// What each name in a program stands for.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "isa/assembler/assembler.hpp"
#include "isa/assembler/token.hpp"

namespace earsim::assembly {

struct Definition {
  enum class Kind : std::uint8_t { kConstant, kVariable, kLabel };
  Kind kind = Kind::kConstant;
  std::optional<Value> value;
  Location location;  ///< has no file if the name is predefined
  /// Of a constant that uses later names: its expression, until `value` is known.
  std::vector<Token> pending;
  bool evaluating = false;
  /// Of a label, once nothing more can join it.
  std::optional<Address> words;
  std::optional<int> fraction_bits;
};

class Names {
 public:
  explicit Names(const AssemblyInput& input);

  /// Refuses a name that is taken. The result stays in place.
  Definition& define(const Token& name, Definition::Kind kind);
  Definition* find(const Token& name);
  const Table* find_table(std::string_view name) const;
  /// Refuses a table that does not exist.
  const Table& table(const Token& name) const;

  /// Says that a name is unknown, and suggests a near one.
  [[noreturn]] void fail_unknown(const Token& name, std::string_view remark) const;

 private:
  void predefine(std::string_view name, const Value& value);

  const std::map<std::string, Table>& tables_;
  std::unordered_map<std::string_view, Definition> globals_;
  std::map<std::pair<const Scope*, std::string_view>, Definition> locals_;
  std::size_t blocks_searched_ = 0;
};

/// Refuses a name that the instruction syntax has a use for.
void refuse_reserved(const Token& name);

}  // namespace earsim::assembly
