// Transfers and address arithmetic. They move 24-bit words: an accumulator leaves rounded and
// saturated, and a word enters one as its high word.
#include "isa/cfx/semantics.hpp"

namespace earsim::cfx {
namespace {

[[gnu::always_inline]] inline auto into_ring(auto& m, int pointer, auto address, RingEnds ends) {
  return wrapped(m.into_ring(ends, address, m.get(kB0 + pointer % 4), m.get(kL0 + pointer % 4)));
}

/// Adds `half`, a power of two, with the carry running toward the low bits.
auto reversed_sum(auto& m, auto address, auto half) {
  const auto field = ((half << 1) - 1) & (kAddressLimit - 1);
  const auto below_first_zero = ((1 << m.bit_width((address ^ -1) & field)) - 1) >> 1;
  return address ^ (field & (below_first_zero ^ -1));
}

/// Moves a pointer on, after an access.
[[gnu::always_inline]] inline void post_modify(auto& m, int pointer, int mode) {
  const auto address = m.get(pointer);
  const auto step = [&] { return m.get(kN0 + pointer % 4); };
  // A step of one cannot wrap around: an access at either end of the word's range is a fault.
  if (mode == kUp) [[likely]] {
    m.set(pointer, address + 1);
  } else if (mode == kStep) {
    m.set(pointer, wrapped(address + step()));
  } else if (mode == kDown) {
    m.set(pointer, address - 1);
  } else if (mode == kRingStep) {
    m.set(pointer, into_ring(m, pointer, address + step(), RingEnds::kBoth));
  } else if (mode == kRingUp) {
    m.set(pointer, into_ring(m, pointer, address + 1, RingEnds::kLast));
  } else if (mode == kRingDown) {
    m.set(pointer, into_ring(m, pointer, address - 1, RingEnds::kFirst));
  } else if (mode == kReversedStep) {
    m.set(pointer, reversed_sum(m, address, step()));
  }
}

[[gnu::always_inline]] inline void load_word(auto& m, int target, int space, auto address) {
  write_word(m, target, m.load(Space(space), address));
}

[[gnu::always_inline]] inline void load_and_move(auto& m, int target, int space, int pointer,
                                                 int mode) {
  const auto word = m.load(Space(space), m.get(pointer));
  post_modify(m, pointer, mode);
  write_word(m, target, word);
}

[[gnu::always_inline]] inline void store_and_move(auto& m, int space, int pointer, int mode,
                                                  int source) {
  m.store(Space(space), m.get(pointer), read_word(m, source));
  post_modify(m, pointer, mode);
}

auto indexed(auto& m, int pointer) { return m.get(pointer) + m.get(kN0 + pointer % 4); }

template <Space Where>
constexpr auto kPairedLoad =
    [](auto& m, const Operands& o) { load_and_move(m, o[0], static_cast<int>(Where), o[1], o[2]); };
template <Space Where>
constexpr auto kPairedStore = [](auto& m, const Operands& o) {
  store_and_move(m, static_cast<int>(Where), o[0], o[1], o[2]);
};
constexpr auto kLoadDisplaced = [](auto& m, const Operands& o) {
  load_word(m, o[0], o[1], m.get(o[2]) + o[3]);
};
constexpr auto kStoreDisplaced = [](auto& m, const Operands& o) {
  m.store(Space(o[0]), m.get(o[1]) + o[2], read_word(m, o[3]));
};
constexpr auto kMove = [](auto& m, const Operands& o) { write_word(m, o[0], read_word(m, o[1])); };
constexpr auto kMoveNumber = [](auto& m, const Operands& o) {
  write_word(m, o[0], m.constant(wrap_word(o[1])));
};

}  // namespace

std::vector<Row> transfer_rows() {
  using enum Slot;
  return {
      {kTransfer, "nop", "1111111111111111", "nothing", [](auto&, const Operands&) {}},
      {kTransfer, "ld {g}, {z}:[{p}]{m}", "0000 z g p m", "g = the word at p; then p moves",
       [](auto& m, const Operands& o) { load_and_move(m, o[0], o[1], o[2], o[3]); }},
      {kTransfer, "st {z}:[{p}]{m}, {g}", "0001 z g p m", "the word at p = g; then p moves",
       [](auto& m, const Operands& o) { store_and_move(m, o[0], o[1], o[2], o[3]); }},
      {kTransfer, "ld {g}, {z}:[{p}+n]", "1001 000 z g p", "g = the word at p plus its step",
       [](auto& m, const Operands& o) { load_word(m, o[0], o[1], indexed(m, o[2])); }},
      {kTransfer, "st {z}:[{p}+n], {g}", "1001 001 z g p", "the word at p plus its step = g",
       [](auto& m, const Operands& o) {
         m.store(Space(o[0]), indexed(m, o[1]), read_word(m, o[2]));
       }},
      {kTransfer, "ld {s}, {z}:[{p}+{k}]", "0010 z s p k5", "s = the word at p + k",
       kLoadDisplaced},
      {kTransfer, "st {z}:[{p}+{k}], {s}", "0011 z s p k5", "the word at p + k = s",
       kStoreDisplaced},
      {kTransfer, "mov {g}, {h}", "0110 00 g h", "g = h", kMove},
      {kTransfer, "mov {g}, #{k}", "010 g k8", "g = k", kMoveNumber},
      {kTransfer, "mov{c} {i}, {h}", "0111 c i h", "i = h, if the condition holds",
       [](auto& m, const Operands& o) {
         m.set(o[1], m.select(Condition(o[0]), m.get(kCc), read_word(m, o[2]), m.get(o[1])));
       }},
      {kTransfer, "adda {i}, #{k}", "1000 i k8", "i += k, wrapping at 24 bits",
       [](auto& m, const Operands& o) { m.set(o[0], wrapped(m.get(o[0]) + o[1])); }},
      {kTransfer, "adda {i}, {h}", "1010 000 i h", "i += h, wrapping at 24 bits",
       [](auto& m, const Operands& o) { m.set(o[0], wrapped(m.get(o[0]) + read_word(m, o[1]))); }},
      {kTransfer, "suba {i}, {h}", "1010 001 i h", "i -= h, wrapping at 24 bits",
       [](auto& m, const Operands& o) { m.set(o[0], wrapped(m.get(o[0]) - read_word(m, o[1]))); }},
      {kTransfer, "step [{p}]{m}", "1011 _ p m", "p moves, with no access",
       [](auto& m, const Operands& o) {
         post_modify(m, o[0], o[1]);
         m.set(o[0], wrapped(m.get(o[0])));
       }},

      {kTransferX, "ld {s}, x:[{q}]{o}", "0 s q o", "s = the word at q; then q moves",
       kPairedLoad<Space::kX>},
      {kTransferX, "st x:[{q}]{o}, {s}", "1 s q o", "the word at q = s; then q moves",
       kPairedStore<Space::kX>},
      {kTransferY, "ld {s}, y:[{r}]{o}", "0 s r o", "s = the word at r; then r moves",
       kPairedLoad<Space::kY>},
      {kTransferY, "st y:[{r}]{o}, {s}", "1 s r o", "the word at r = s; then r moves",
       kPairedStore<Space::kY>},

      {kWhole, "mov {g}, #{x}", "1 g x24", "g = x", kMoveNumber},
      {kWhole, "mov {w}, {y}", "001001 _ w y", "w = y", kMove},
      {kWhole, "ld {g}, {z}:[{p}+{k}]", "0100 z g p k17", "g = the word at p + k", kLoadDisplaced},
      {kWhole, "st {z}:[{p}+{k}], {g}", "0101 z g p k17", "the word at p + k = g", kStoreDisplaced},
      {kWhole, "ld {w}, {z}:[{a}]", "001000 0 z w a16", "w = the word at a",
       [](auto& m, const Operands& o) { load_word(m, o[0], o[1], m.constant(o[2])); }},
      {kWhole, "st {z}:[{a}], {w}", "001000 1 z w a16", "the word at a = w",
       [](auto& m, const Operands& o) { m.store(Space(o[0]), o[1], read_word(m, o[2])); }},
      {kWhole, "adda {i}, {j}, #{k}", "001010 i j k16", "i = j + k, wrapping at 24 bits",
       [](auto& m, const Operands& o) { m.set(o[0], wrapped(m.get(o[1]) + o[2])); }},
      {kWhole, "ld {d}, p:[{p}]{m}", "001100 0 _ d p m",
       "d = the program word at p, in its lowest 32 bits; then p moves",
       [](auto& m, const Operands& o) {
         m.set(o[0], m.load(Space::kP, m.get(o[1])) << kPadBits);
         post_modify(m, o[1], o[2]);
       }},
      {kWhole, "st p:[{p}]{m}, {d}", "001100 1 _ d p m",
       "the program word at p = the lowest 32 bits of d; then p moves",
       [](auto& m, const Operands& o) {
         m.store(Space::kP, m.get(o[0]), m.get(o[2]) >> kPadBits);
         post_modify(m, o[0], o[1]);
       }},
  };
}

}  // namespace earsim::cfx
