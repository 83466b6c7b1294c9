// The values of expressions, and their arithmetic.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "isa/memory_map.hpp"

namespace earsim::assembly {

struct Token;
struct Location;

struct Value {
  std::int64_t integer = 0;
  double real = 0;
  bool is_real = false;
  /// Of an address: a label, or a label plus an offset. It lets us refuse the wrong memory.
  std::optional<Space> space;
  std::optional<int> symbol;  ///< as LabelUse::symbol

  static Value of_real(double real) { return {0, real, true}; }
  double number() const { return is_real ? real : static_cast<double>(integer); }
  bool is_true() const { return number() != 0; }
  std::string text() const;
};

/// "X", "Y" or "program".
std::string_view space_name(Space space);

// Each of these refuses, at the place given, what it has no right answer for.

std::int64_t to_integer(const Value& value, const Location& location);
void require_space(const Value& address, Space space, const Location& location);
Word24 to_fixed_point(double real, std::int64_t fraction_bits, const Location& location);
int to_fraction_bits(std::int64_t value, const Location& location);

Value apply_unary(const Token& operation, const Value& operand);
Value apply_binary(const Token& operation, const Value& left, const Value& right);
Value apply_function(const Token& name, std::span<const Value> arguments);

}  // namespace earsim::assembly
