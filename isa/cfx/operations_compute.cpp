// Computations. All write an accumulator, or cc. A data register or a number enters the ALU in the
// place of the high word, so integers and fractions add alike.
#include "isa/cfx/semantics.hpp"

namespace earsim::cfx {
namespace {

/// The fractional product of two data registers.
auto product(auto& m, int left, int right) {
  return (m.get(left) * m.get(right)) << (kPadBits + 1);
}

/// The integer product of two data registers, in the high word.
auto integer_product(auto& m, int left, int right) {
  return m.shift_left(m.get(left) * m.get(right), kHighShift);
}

auto wide_constant(auto& m, std::int64_t number) { return m.constant(number << kHighShift); }

auto shifted_right(auto wide, auto bits) { return (wide >> bits) & ~kPadMask; }

// The ALU's functions of two values, each offered in several forms.
constexpr auto kSum = [](auto& m, auto s, auto t) { return m.add(s, t); };
constexpr auto kDifference = [](auto& m, auto s, auto t) { return m.subtract(s, t); };
constexpr auto kBitAnd = [](auto&, auto s, auto t) { return s & t; };
constexpr auto kBitOr = [](auto&, auto s, auto t) { return s | t; };
constexpr auto kBitXor = [](auto&, auto s, auto t) { return s ^ t; };
constexpr auto kLarger = [](auto& m, auto s, auto t) { return m.max(s, t); };
constexpr auto kSmaller = [](auto& m, auto s, auto t) { return m.min(s, t); };

template <auto Function>
constexpr auto kOnRegisters = [](auto& m, const Operands& o) {
  m.set(o[0], Function(m, read_wide(m, o[1]), read_wide(m, o[2])));
};
template <auto Function>
constexpr auto kInPlace =
    [](auto& m, const Operands& o) { m.set(o[0], Function(m, m.get(o[0]), read_wide(m, o[1]))); };
template <auto Function>
constexpr auto kWithNumber = [](auto& m, const Operands& o) {
  m.set(o[0], Function(m, read_wide(m, o[1]), wide_constant(m, o[2])));
};

constexpr auto kMpy = [](auto& m, const Operands& o) { m.set(o[0], product(m, o[1], o[2])); };
constexpr auto kMac = [](auto& m, const Operands& o) {
  m.set(o[0], m.add(m.get(o[0]), product(m, o[1], o[2])));
};
constexpr auto kMsu = [](auto& m, const Operands& o) {
  m.set(o[0], m.subtract(m.get(o[0]), product(m, o[1], o[2])));
};
constexpr auto kCopy = [](auto& m, const Operands& o) { m.set(o[0], read_wide(m, o[1])); };
constexpr auto kClear = [](auto& m, const Operands& o) { m.set(o[0], m.constant(0)); };
constexpr auto kAsl = [](auto& m, const Operands& o) {
  m.set(o[0], m.shift_left(read_wide(m, o[1]), o[2]));
};
constexpr auto kAsr = [](auto& m, const Operands& o) {
  m.set(o[0], shifted_right(read_wide(m, o[1]), o[2]));
};

/// For a comparison, a part of an accumulator counts as a word.
auto compared(auto& m, int index) {
  return index < kA0Low ? read_wide(m, index) : read_word(m, index) << kHighShift;
}
constexpr auto kCmp = [](auto& m, const Operands& o) {
  m.set(kCc, m.compare(compared(m, o[0]), compared(m, o[1])));
};

}  // namespace

std::vector<Row> compute_rows() {
  using enum Slot;
  return {
      {kCompute, "nop", "_", "nothing", [](auto&, const Operands&) {}},
      {kCompute, "mpy {d}, {u}, {v}", "00001 00 d u v", "d = u * v, as fractions", kMpy},
      {kCompute, "mac {d}, {u}, {v}", "00001 01 d u v", "d += u * v", kMac},
      {kCompute, "msu {d}, {u}, {v}", "00001 10 d u v", "d -= u * v", kMsu},
      {kCompute, "mpyi {d}, {u}, {v}", "00010 00 d u v", "d = u * v, as integers in the high word",
       [](auto& m, const Operands& o) { m.set(o[0], integer_product(m, o[1], o[2])); }},
      {kCompute, "maci {d}, {u}, {v}", "00010 01 d u v", "d += u * v, as integers in the high word",
       [](auto& m, const Operands& o) {
         m.set(o[0], m.add(m.get(o[0]), integer_product(m, o[1], o[2])));
       }},
      {kCompute, "macl {d}, {u}, {v}", "00010 10 d u v",
       "d += (u * v) >> 24, with v unsigned: the low word of a 48-bit factor",
       [](auto& m, const Operands& o) {
         const auto low = m.get(o[1]) * (m.get(o[2]) & kWordMask);
         m.set(o[0], m.add(m.get(o[0]), (low >> kFractionBits) << kPadBits));
       }},
      {kCompute, "div {d}, {u}", "00010 11 00 d u",
       "one step of d / u, for 0 <= d < u; 23 steps leave the Q23 quotient in the low word",
       [](auto& m, const Operands& o) {
         const auto doubled = m.shift_left(m.get(o[0]), 1);
         const auto rest = m.subtract(doubled, read_wide(m, o[1]));
         m.set(o[0], m.select(Condition::kLess, rest, doubled, rest | (1 << kPadBits)));
       }},

      {kCompute, "add {d}, {s}, {t}", "01000 d s t", "d = s + t", kOnRegisters<kSum>},
      {kCompute, "sub {d}, {s}, {t}", "01001 d s t", "d = s - t", kOnRegisters<kDifference>},
      {kCompute, "and {d}, {s}, {t}", "01010 d s t", "d = s & t", kOnRegisters<kBitAnd>},
      {kCompute, "or {d}, {s}, {t}", "01011 d s t", "d = s | t", kOnRegisters<kBitOr>},
      {kCompute, "xor {d}, {s}, {t}", "01100 d s t", "d = s ^ t", kOnRegisters<kBitXor>},
      {kCompute, "max {d}, {s}, {t}", "01101 d s t", "d = the larger", kOnRegisters<kLarger>},
      {kCompute, "min {d}, {s}, {t}", "01110 d s t", "d = the smaller", kOnRegisters<kSmaller>},
      {kCompute, "add {d}, {s}", "00011 000 d s", "d += s", kInPlace<kSum>},
      {kCompute, "sub {d}, {s}", "00011 001 d s", "d -= s", kInPlace<kDifference>},
      {kCompute, "add {d}, #{k}", "01111 d k6", "d += k",
       [](auto& m, const Operands& o) { m.set(o[0], m.add(m.get(o[0]), wide_constant(m, o[1]))); }},

      {kCompute, "clr {d}", "00011 010 000 d", "d = 0", kClear},
      {kCompute, "copy {d}, {s}", "00100 000 d s", "d = s, with all 56 bits", kCopy},
      {kCompute, "neg {d}, {s}", "00100 001 d s", "d = -s",
       [](auto& m, const Operands& o) { m.set(o[0], m.subtract(0, read_wide(m, o[1]))); }},
      {kCompute, "abs {d}, {s}", "00100 010 d s", "d = the magnitude of s",
       [](auto& m, const Operands& o) {
         const auto value = read_wide(m, o[1]);
         m.set(o[0], m.max(value, m.subtract(0, value)));
       }},
      {kCompute, "not {d}, {s}", "00100 011 d s", "d = s with the guard and high word inverted",
       [](auto& m, const Operands& o) { m.set(o[0], read_wide(m, o[1]) ^ ~kLowMask); }},
      {kCompute, "rnd {d}, {s}", "00100 100 d s", "d = s rounded to the high word, halves up",
       [](auto& m, const Operands& o) {
         m.set(o[0], m.add(read_wide(m, o[1]), kLowMask / 2 + 1) & ~kLowMask);
       }},
      {kCompute, "trunc {d}, {s}", "00100 101 d s", "d = s with the low word cleared",
       [](auto& m, const Operands& o) { m.set(o[0], read_wide(m, o[1]) & ~kLowMask); }},
      {kCompute, "sat {d}, {s}", "00100 110 d s", "d = s rounded and saturated, as a store would",
       [](auto& m, const Operands& o) { write_word(m, o[0], read_word(m, o[1])); }},
      {kCompute, "norm {d}, {s}", "00100 111 d s",
       "d = the left shift, -8 to 47, that brings s to between 0.5 and 1 in magnitude; 47 for 0",
       [](auto& m, const Operands& o) {
         const auto value = read_wide(m, o[1]) >> kPadBits;
         write_word(m, o[0], (2 * kWordBits - 1) - m.bit_width(value ^ (value >> 63)));
       }},

      {kCompute, "cmp {s}, {t}", "00101 00 s t", "cc = the sign of s - t", kCmp},
      {kCompute, "tst {s}", "00101 01 000 s", "cc = the sign of s",
       [](auto& m, const Operands& o) { m.set(kCc, m.compare(m.get(o[0]), 0)); }},
      {kCompute, "shift {d}, {s}, {u}", "00101 1 d s u", "d = s << u, or s >> -u if u is negative",
       [](auto& m, const Operands& o) {
         const auto bits = m.max(m.min(m.get(o[2]), 63), -63);
         const auto left = m.shift_left(read_wide(m, o[1]), m.max(bits, 0));
         m.set(o[0], shifted_right(left, m.max(0 - bits, 0)));
       }},
      {kCompute, "copy{c} {d}, {s}", "00110 c d s", "d = s, if the condition holds",
       [](auto& m, const Operands& o) {
         m.set(o[1], m.select(Condition(o[0]), m.get(kCc), read_wide(m, o[2]), m.get(o[1])));
       }},
      {kCompute, "add{c} {d}, {s}", "00111 c d s", "d += s, if the condition holds",
       [](auto& m, const Operands& o) {
         const auto term = m.select(Condition(o[0]), m.get(kCc), read_wide(m, o[2]), 0);
         m.set(o[1], m.add(m.get(o[1]), term));
       }},
      {kCompute, "asl {d}, {s}, #{n}", "100 d s n5", "d = s << n", kAsl},
      {kCompute, "asr {d}, {s}, #{n}", "101 d s n5", "d = s >> n, keeping the sign", kAsr},

      {kUnit0, "mpy {e}, {u}, {v}", "00 e u v", "e = u * v", kMpy},
      {kUnit0, "mac {e}, {u}, {v}", "01 e u v", "e += u * v", kMac},
      {kUnit0, "msu {e}, {u}, {v}", "10 e u v", "e -= u * v", kMsu},
      {kUnit0, "add {e}, {u}", "11 00 e u", "e += u", kInPlace<kSum>},
      {kUnit0, "sub {e}, {u}", "11 01 e u", "e -= u", kInPlace<kDifference>},
      {kUnit0, "copy {e}, {u}", "11 10 e u", "e = u", kCopy},
      {kUnit0, "clr {e}", "11 11 e 00", "e = 0", kClear},
      {kUnit1, "mpy {f}, {u}, {v}", "00 f u v", "f = u * v", kMpy},
      {kUnit1, "mac {f}, {u}, {v}", "01 f u v", "f += u * v", kMac},
      {kUnit1, "msu {f}, {u}, {v}", "10 f u v", "f -= u * v", kMsu},
      {kUnit1, "add {f}, {u}", "11 00 f u", "f += u", kInPlace<kSum>},
      {kUnit1, "sub {f}, {u}", "11 01 f u", "f -= u", kInPlace<kDifference>},
      {kUnit1, "copy {f}, {u}", "11 10 f u", "f = u", kCopy},
      {kUnit1, "clr {f}", "11 11 f 00", "f = 0", kClear},

      {kWhole, "add {d}, {s}, #{k}", "011 000 d s k19", "d = s + k", kWithNumber<kSum>},
      {kWhole, "sub {d}, {s}, #{k}", "011 001 d s k19", "d = s - k", kWithNumber<kDifference>},
      {kWhole, "and {d}, {s}, #{k}", "011 010 d s k19", "d = s & k", kWithNumber<kBitAnd>},
      {kWhole, "or {d}, {s}, #{k}", "011 011 d s k19", "d = s | k", kWithNumber<kBitOr>},
      {kWhole, "xor {d}, {s}, #{k}", "011 100 d s k19", "d = s ^ k", kWithNumber<kBitXor>},
      {kWhole, "max {d}, {s}, #{k}", "011 101 d s k19", "d = the larger", kWithNumber<kLarger>},
      {kWhole, "min {d}, {s}, #{k}", "011 110 d s k19", "d = the smaller", kWithNumber<kSmaller>},
      {kWhole, "cmp {g}, #{k}", "011 111 g k19", "cc = the sign of g - k",
       [](auto& m, const Operands& o) {
         m.set(kCc, m.compare(compared(m, o[0]), wide_constant(m, o[1])));
       }},
      {kWhole, "cmp {g}, {h}", "001011 00 _ g h", "cc = the sign of g - h", kCmp},
      {kWhole, "asl {d}, {s}, #{n}", "001011 01 _ d s n6", "d = s << n", kAsl},
      {kWhole, "asr {d}, {s}, #{n}", "001011 10 _ d s n6", "d = s >> n, keeping the sign", kAsr},
  };
}

}  // namespace earsim::cfx
