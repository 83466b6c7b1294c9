// The primitives, written down as micro-ops for the translator and for analyses. It has the same
// members as `Machine`, which says what they mean.
#pragma once

#include <utility>
#include <vector>

#include "isa/cfx/primitives.hpp"

namespace earsim::cfx {

class Recorder {
 public:
  /// The result of a micro-op, or a constant that has not been listed yet.
  struct Value {
    Value(std::int64_t constant)
        : constant(constant) {}  // implicit, so that `value + 1` reads well
    Value(Recorder* recorder, int index) : recorder(recorder), index(index) {}

    Recorder* recorder = nullptr;
    int index = MicroOp::kNone;
    std::int64_t constant = 0;

    friend Value operator+(Value a, Value b) { return binary(Primitive::kAdd, a, b); }
    friend Value operator-(Value a, Value b) { return binary(Primitive::kSubtract, a, b); }
    friend Value operator*(Value a, Value b) { return binary(Primitive::kMultiply, a, b); }
    friend Value operator&(Value a, Value b) { return binary(Primitive::kAnd, a, b); }
    friend Value operator|(Value a, Value b) { return binary(Primitive::kOr, a, b); }
    friend Value operator^(Value a, Value b) { return binary(Primitive::kXor, a, b); }
    friend Value operator<<(Value a, Value b) { return binary(Primitive::kShiftLeft, a, b); }
    friend Value operator>>(Value a, Value b) { return binary(Primitive::kShiftRight, a, b); }
  };

  Value constant(std::int64_t value);
  Value get(int index);
  void set(int index, Value value);
  static Value min(Value a, Value b) { return binary(Primitive::kMin, a, b); }
  static Value max(Value a, Value b) { return binary(Primitive::kMax, a, b); }
  static Value compare(Value a, Value b) { return binary(Primitive::kCompare, a, b); }
  Value select(Condition condition, Value tested, Value then, Value otherwise);
  Value bit_width(Value value);
  Value into_ring(RingEnds ends, Value address, Value first, Value length);
  static Value add(Value a, Value b) { return binary(Primitive::kAddChecked, a, b); }
  static Value subtract(Value a, Value b) { return binary(Primitive::kSubtractChecked, a, b); }
  static Value shift_left(Value a, Value b) { return binary(Primitive::kShiftLeftChecked, a, b); }
  Value saturate(Value value);
  Value load(Space space, Value address);
  void store(Space space, Value address, Value value);
  void flow(Flow flow, Condition condition, Value argument, Address end = 0);

  std::vector<MicroOp> take() { return std::move(micro_ops_); }

  /// At least one of the two values is a micro-op's.
  static Value binary(Primitive primitive, Value a, Value b);

 private:
  Value append(MicroOp micro_op, std::initializer_list<Value> inputs);

  std::vector<MicroOp> micro_ops_;
};

}  // namespace earsim::cfx
