#include "isa/hear/definition.hpp"

#include "isa/memory_map.hpp"

namespace earsim::hear {

Parameter reads(std::string_view name, Field field, Extent words, std::string_view description) {
  return {.name = name,
          .description = description,
          .field = field,
          .kind = Parameter::Kind::kAddress,
          .least = kSharedBase,
          .most = fifo_read_view(kFifoCount) - 1,
          .read = true,
          .words = words};
}

Parameter writes(std::string_view name, Field field, Extent words, std::string_view description) {
  Parameter operand = reads(name, field, words, description);
  operand.read = false;
  operand.written = true;
  return operand;
}

Parameter keeps(Extent words, std::string_view description) {
  Parameter operand = reads("state", kState, words, description);
  operand.written = true;
  return operand;
}

Parameter omissible(Parameter operand) {
  operand.fallback = kAbsent;
  return operand;
}

Parameter integer(std::string_view name, Field field, int least, int most,
                  std::optional<int> fallback, std::string_view description) {
  return {name, description, field, Parameter::Kind::kInteger, least, most, fallback};
}

Parameter constant(std::string_view name, Field field, std::optional<int> fallback,
                   std::string_view description) {
  return {name, description, field, Parameter::Kind::kWord, kWordMin, kWordMax, fallback};
}

Parameter input_vector() { return reads("input", kInput, count_words, "`count` words"); }

Parameter other_vector() { return reads("other", kOther, count_words, "`count` words"); }

Parameter complex_input() {
  return reads("input", kInput, complex_words, "`count` complex values");
}

Parameter output_vector() { return writes("output", kOutput, count_words, "`count` words"); }

Parameter count_parameter() { return integer("count", kCount, 1, kMaxCount, {}, "elements"); }

Parameter stride_parameter() {
  return integer("stride", kStride, 1, kMaxCount, 1, "words from one input element to the next");
}

Parameter shift_parameter() {
  return integer("shift", kShift, -kFractionBits, kFractionBits, 0,
                 "the result is multiplied by 2^shift before it is rounded");
}

Parameter headroom_parameter() {
  return integer("headroom", kHeadroom, 0, kFractionBits - 1, 1,
                 "bits left free above the largest word of a normalised output");
}

Parameter input_exponent_parameter(std::string_view name) {
  return omissible(reads(name, kInputExponent, one_word, "one word: the input's block exponent"));
}

Parameter exponent_scale_parameter() {
  return integer("exponent_scale", kExponentScale, -4, 4, 1,
                 "multiplies the exponent: 2 for an input that has been squared since");
}

Parameter strided_input() {
  return reads("input", kInput, strided_words, "`count` elements, `stride` words apart");
}

const char* strided_conflict(const Fields& fields) {
  return strided_words(fields) > kMaxOperandWords
             ? "'count' times 'stride' is beyond any shared RAM"
             : nullptr;
}

std::vector<Parameter> binary_parameters() {
  return {input_vector(),
          reads("other", kOther, strided_words, "`count` words, or one if `other_step` is 0"),
          output_vector(),
          count_parameter(),
          shift_parameter(),
          integer("other_step", kStride, 0, 1, 1, "0 uses one word of `other` for every element")};
}

std::vector<Function> join(std::initializer_list<std::vector<Function>> groups) {
  std::vector<Function> all;
  for (const auto& group : groups) all.append_range(group);
  return all;
}

}  // namespace earsim::hear
