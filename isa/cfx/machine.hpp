// The primitives, executed at once on real state. This is what they mean.
#pragma once

#include <algorithm>
#include <array>
#include <bit>

#include "isa/cfx/primitives.hpp"
#include "isa/cfx/register_file.hpp"

namespace earsim::cfx {

/// Serves every access that is not a plain one to private RAM.
class MemoryPort {
 public:
  virtual ~MemoryPort() = default;
  virtual std::int64_t load(Space space, std::int64_t address) = 0;
  virtual void store(Space space, std::int64_t address, std::int64_t value) = 0;
};

struct Machine {
  using Value = std::int64_t;

  struct FlowRequest {
    Flow flow = Flow::kNext;
    Value argument = 0;
    Address end = 0;
  };

  RegisterFile registers;
  std::uint64_t saturations = 0;
  std::uint64_t overflows = 0;
  FlowRequest request;
  /// For each space, the addresses below this go straight to `ram`, and the others to `port`.
  /// That of P is always 0.
  std::array<std::uint64_t, 3> direct_words{};
  MemoryPort* port = nullptr;
  std::array<std::array<Word24, kMaxPrivateWords>, 2> ram{};  ///< private X and Y

  static Value constant(Value value) { return value; }
  Value get(int index) const { return registers.held[index]; }
  void set(int index, Value value) { registers.held[index] = value; }

  // +, -, *, &, |, ^, << and >> are the host's. Semantics keep them from overflowing.
  static Value min(Value left, Value right) { return std::min(left, right); }
  static Value max(Value left, Value right) { return std::max(left, right); }
  static Value compare(Value left, Value right) { return left < right ? -1 : left > right ? 1 : 0; }
  static Value select(Condition condition, Value tested, Value then, Value otherwise) {
    return holds(condition, tested) ? then : otherwise;
  }
  static Value bit_width(Value value) {
    return static_cast<Value>(std::bit_width(static_cast<std::uint64_t>(value)));
  }
  /// Brings an address that is at most one turn outside a ring back into it.
  static Value into_ring(RingEnds ends, Value address, Value first, Value length) {
    const bool after = ends != RingEnds::kFirst && address - first >= length;
    const bool before = ends != RingEnds::kLast && address < first;
    return address - (after ? length : 0) + (before ? length : 0);
  }

  // These wrap around, and flag it.
  Value add(Value left, Value right) {
    Value sum = 0;
    if (__builtin_add_overflow(left, right, &sum)) [[unlikely]] {
      overflow();
    }
    return sum;
  }
  Value subtract(Value left, Value right) {
    Value difference = 0;
    if (__builtin_sub_overflow(left, right, &difference)) [[unlikely]] {
      overflow();
    }
    return difference;
  }
  Value shift_left(Value value, Value bits) {
    const Value shifted = value << bits;
    if (shifted >> bits != value) overflow();
    return shifted;
  }

  /// Limits a value to a word, and flags it.
  Value saturate(Value value) {
    if (fits_word(value)) [[likely]] {
      return value;
    }
    registers.held[kFlags] |= kSaturated;
    ++saturations;
    return saturate_word(value);
  }

  Value load(Space space, Value address) {
    if (is_direct(space, address)) [[likely]] {
      [[assume(space != Space::kP)]];
      return ram[static_cast<int>(space)][address];
    }
    return port->load(space, address);
  }
  void store(Space space, Value address, Value value) {
    if (is_direct(space, address)) [[likely]] {
      [[assume(space != Space::kP)]];
      ram[static_cast<int>(space)][address] = static_cast<Word24>(value);
    } else {
      port->store(space, address, value);
    }
  }

  void flow(Flow flow, Condition condition, Value argument, Address end = 0) {
    if (holds(condition, get(kCc))) request = {flow, argument, end};
  }

 private:
  bool is_direct(Space space, Value address) const {
    return static_cast<std::uint64_t>(address) < direct_words[static_cast<int>(space)];
  }
  void overflow() {
    registers.held[kFlags] |= kOverflowed;
    ++overflows;
  }
};

}  // namespace earsim::cfx
