#include "isa/cfx/recorder.hpp"

namespace earsim::cfx {

Recorder::Value Recorder::append(MicroOp micro_op, std::initializer_list<Value> inputs) {
  auto* slot = micro_op.inputs.begin();
  for (const Value& input : inputs) {
    *slot++ = input.recorder != nullptr ? input.index : constant(input.constant).index;
  }
  micro_ops_.push_back(micro_op);
  return {this, static_cast<int>(micro_ops_.size()) - 1};
}

Recorder::Value Recorder::binary(Primitive primitive, Value a, Value b) {
  return (a.recorder != nullptr ? a : b).recorder->append({primitive}, {a, b});
}

Recorder::Value Recorder::constant(std::int64_t value) {
  return append({.primitive = Primitive::kConstant, .constant = value}, {});
}

Recorder::Value Recorder::get(int index) {
  return append({.primitive = Primitive::kGet, .constant = index}, {});
}

void Recorder::set(int index, Value value) {
  append({.primitive = Primitive::kSet, .constant = index}, {value});
}

Recorder::Value Recorder::select(Condition condition, Value tested, Value then, Value otherwise) {
  return append({.primitive = Primitive::kSelect, .condition = condition},
                {tested, then, otherwise});
}

Recorder::Value Recorder::bit_width(Value value) { return append({Primitive::kBitWidth}, {value}); }

Recorder::Value Recorder::into_ring(RingEnds ends, Value address, Value first, Value length) {
  return append({.primitive = Primitive::kIntoRing, .ends = ends}, {address, first, length});
}

Recorder::Value Recorder::saturate(Value value) { return append({Primitive::kSaturate}, {value}); }

Recorder::Value Recorder::load(Space space, Value address) {
  return append({.primitive = Primitive::kLoad, .space = space}, {address});
}

void Recorder::store(Space space, Value address, Value value) {
  append({.primitive = Primitive::kStore, .space = space}, {address, value});
}

void Recorder::flow(Flow flow, Condition condition, Value argument, Address end) {
  append({.primitive = Primitive::kFlow, .constant = end, .condition = condition, .flow = flow},
         {argument});
}

}  // namespace earsim::cfx
