#include "isa/assembler/value.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "isa/assembler/image.hpp"
#include "isa/assembler/limits.hpp"
#include "isa/assembler/token.hpp"
#include "isa/text/suggest.hpp"

namespace earsim::assembly {
namespace {

Value finite_result(double real, const Token& operation) {
  if (!std::isfinite(real)) {
    fail(operation.location, fmt::format("'{}' has no finite result here", operation.text));
  }
  return Value::of_real(real);
}

[[noreturn]] void overflow(const Token& operation) {
  fail(operation.location, fmt::format("the result of '{}' overflows 64 bits", operation.text));
}

Value whole_result(double real, const Token& operation) {
  if (!(std::abs(real) < 0x1p63)) overflow(operation);
  return {static_cast<std::int64_t>(real)};
}

Value add(const Token& operation, const Value& left, const Value& right) {
  if (left.is_real || right.is_real) {
    return finite_result(left.number() + right.number(), operation);
  }
  Value sum;
  if (__builtin_add_overflow(left.integer, right.integer, &sum.integer)) overflow(operation);
  if (!left.space || !right.space) sum.space = left.space ? left.space : right.space;
  sum.symbol = left.space || (left.symbol && !right.space) ? left.symbol : right.symbol;
  return sum;
}

Value subtract(const Token& operation, const Value& left, const Value& right) {
  if (left.is_real || right.is_real) {
    return finite_result(left.number() - right.number(), operation);
  }
  Value rest;
  if (__builtin_sub_overflow(left.integer, right.integer, &rest.integer)) overflow(operation);
  if (!right.space) {
    rest.space = left.space;
    rest.symbol = left.symbol;
  } else if (left.symbol != right.symbol) {
    rest.symbol = LabelUse::kDistance;
  }
  return rest;
}

Value multiply(const Token& operation, const Value& left, const Value& right) {
  if (left.is_real || right.is_real) {
    return finite_result(left.number() * right.number(), operation);
  }
  Value product;
  if (__builtin_mul_overflow(left.integer, right.integer, &product.integer)) overflow(operation);
  return product;
}

Value divide(const Token& operation, const Value& left, const Value& right) {
  if (!right.is_true()) fail(operation.location, "division by zero");
  const double ratio = left.number() / right.number();
  if (left.is_real || right.is_real) {
    if (operation.is('/')) return finite_result(ratio, operation);
    if (!operation.is('%')) return whole_result(std::floor(ratio), operation);
    return finite_result(left.number() - std::floor(ratio) * right.number(), operation);
  }
  // The least integer over -1 would trap on the host.
  if (right.integer == -1) return operation.is('%') ? Value{} : subtract(operation, {}, left);
  const std::int64_t rest = left.integer % right.integer;
  if (operation.is('/') && rest != 0) return Value::of_real(ratio);
  const bool rounded_up = rest != 0 && (rest < 0) != (right.integer < 0);
  if (operation.is('%')) return {rounded_up ? rest + right.integer : rest};
  return {left.integer / right.integer - (rounded_up ? 1 : 0)};
}

Value combine_bits(const Token& operation, std::int64_t left, std::int64_t right) {
  if (operation.is('&')) return {left & right};
  if (operation.is('|')) return {left | right};
  if (operation.is('^')) return {left ^ right};
  if (right < 0 || right > 63) {
    fail(operation.location, fmt::format("a shift by {}; it must be from 0 to 63", right));
  }
  if (operation.code == sign(">>")) return {left >> right};
  if ((left << right) >> right != left) overflow(operation);
  return {left << right};
}

bool is_less(const Value& left, const Value& right) {
  return left.is_real || right.is_real ? left.number() < right.number()
                                       : left.integer < right.integer;
}

Value truth(bool holds) { return {holds ? 1 : 0}; }

using Arguments = std::span<const Value>;

template <double (*kFunction)(double)>
Value real_function(const Token& name, Arguments arguments) {
  return finite_result(kFunction(arguments[0].number()), name);
}

template <double (*kFunction)(double, double)>
Value real_function_of_two(const Token& name, Arguments arguments) {
  return finite_result(kFunction(arguments[0].number(), arguments[1].number()), name);
}

template <double (*kFunction)(double)>
Value rounding_function(const Token& name, Arguments arguments) {
  if (!arguments[0].is_real) return arguments[0];
  return whole_result(kFunction(arguments[0].real), name);
}

Value extreme(const Token& name, Arguments arguments) {
  const auto [least, most] = std::ranges::minmax(arguments, is_less);
  const Value& found = name.text == "min" ? least : most;
  return std::ranges::any_of(arguments, &Value::is_real) ? Value::of_real(found.number()) : found;
}

Value absolute(const Token& name, Arguments arguments) {
  return arguments[0].number() < 0 ? subtract(name, {}, arguments[0]) : arguments[0];
}

Value fixed_point(const Token& name, Arguments arguments) {
  const std::int64_t bits =
      arguments.size() > 1 ? to_integer(arguments[1], name.location) : kFractionBits;
  return {to_fixed_point(arguments[0].number(), bits, name.location)};
}

template <Address (*kView)(int)>
Value fifo_view(const Token& name, Arguments arguments) {
  const std::int64_t fifo = to_integer(arguments[0], name.location);
  if (fifo < 0 || fifo >= kFifoCount) {
    fail(name.location, fmt::format("there is no FIFO {}; they are 0 to {}", fifo, kFifoCount - 1));
  }
  return {kView(static_cast<int>(fifo))};
}

struct BuiltIn {
  std::string_view name;
  Value (*apply)(const Token&, Arguments);
  std::size_t least_arguments = 1;
  std::size_t most_arguments = 1;
};

constexpr BuiltIn kBuiltIns[] = {
    {"q", fixed_point, 1, 2},
    {"floor", rounding_function<::floor>},
    {"ceil", rounding_function<::ceil>},
    {"round", rounding_function<::round>},
    {"abs", absolute},
    {"min", extreme, 2, kAnyNumber},
    {"max", extreme, 2, kAnyNumber},
    {"sin", real_function<::sin>},
    {"cos", real_function<::cos>},
    {"tan", real_function<::tan>},
    {"atan", real_function<::atan>},
    {"atan2", real_function_of_two<::atan2>, 2, 2},
    {"tanh", real_function<::tanh>},
    {"exp", real_function<::exp>},
    {"log", real_function<::log>},
    {"log2", real_function<::log2>},
    {"log10", real_function<::log10>},
    {"sqrt", real_function<::sqrt>},
    {"pow", real_function_of_two<::pow>, 2, 2},
    {"fifo_read_view", fifo_view<fifo_read_view>},
    {"fifo_write_view", fifo_view<fifo_write_view>},
};

}  // namespace

std::string Value::text() const {
  return is_real ? fmt::format("{}", real) : std::to_string(integer);
}

std::string_view space_name(Space space) {
  if (space == Space::kP) return "program";
  return space == Space::kX ? "X" : "Y";
}

std::int64_t to_integer(const Value& value, const Location& location) {
  if (value.is_real) {
    fail(location, fmt::format("{} is a real where an integer is needed; use q(), round() or //",
                               value.text()));
  }
  return value.integer;
}

void require_space(const Value& address, Space space, const Location& location) {
  if (!address.space || address.space == space) return;
  fail(location, fmt::format("this address is in {} memory, not {}", space_name(*address.space),
                             space_name(space)));
}

int to_fraction_bits(std::int64_t value, const Location& location) {
  if (value < -kMaxFractionBits || value > kMaxFractionBits) {
    fail(location, fmt::format("a format has from -{0} to {0} fraction bits, not {1}",
                               kMaxFractionBits, value));
  }
  return static_cast<int>(value);
}

Word24 to_fixed_point(double real, std::int64_t fraction_bits, const Location& location) {
  const int bits = to_fraction_bits(fraction_bits, location);
  // Full scale itself is let through, since every window and cosine table holds a 1.0.
  if (!(std::abs(std::round(std::ldexp(real, bits))) <= -double{kWordMin})) {
    const double full_scale = -to_real(kWordMin, bits);
    fail(location, fmt::format("{0} does not fit Q{1}, which spans -{2} to {2}; use fewer "
                               "fraction bits",
                               real, bits, full_scale));
  }
  return quantise(real, bits);
}

Value apply_unary(const Token& operation, const Value& operand) {
  if (operation.is('-')) return subtract(operation, {}, operand);
  if (operation.is('!')) return truth(!operand.is_true());
  if (operation.is('~')) return {~to_integer(operand, operation.location)};
  return operand;
}

Value apply_binary(const Token& operation, const Value& left, const Value& right) {
  switch (operation.code) {
    case '+':
      return add(operation, left, right);
    case '-':
      return subtract(operation, left, right);
    case '*':
      return multiply(operation, left, right);
    case '/':
    case '%':
    case sign("//"):
      return divide(operation, left, right);
    case '<':
      return truth(is_less(left, right));
    case '>':
      return truth(is_less(right, left));
    case sign("<="):
      return truth(!is_less(right, left));
    case sign(">="):
      return truth(!is_less(left, right));
    case sign("=="):
      return truth(!is_less(left, right) && !is_less(right, left));
    case sign("!="):
      return truth(is_less(left, right) || is_less(right, left));
    case sign("&&"):
      return truth(left.is_true() && right.is_true());
    case sign("||"):
      return truth(left.is_true() || right.is_true());
    default:
      return combine_bits(operation, to_integer(left, operation.location),
                          to_integer(right, operation.location));
  }
}

Value apply_function(const Token& name, std::span<const Value> arguments) {
  const BuiltIn* function = std::ranges::find(kBuiltIns, name.text, &BuiltIn::name);
  if (function == std::end(kBuiltIns)) {
    std::vector<std::string> known{"defined", "size", "format"};
    for (const BuiltIn& each : kBuiltIns) known.emplace_back(each.name);
    fail(name.location,
         fmt::format("unknown function '{}'{}", name.text, did_you_mean(name.text, known)));
  }
  if (arguments.size() < function->least_arguments || arguments.size() > function->most_arguments) {
    fail(name.location,
         fmt::format("too {} arguments for '{}'",
                     arguments.size() < function->least_arguments ? "few" : "many", name.text));
  }
  return function->apply(name, arguments);
}

}  // namespace earsim::assembly
