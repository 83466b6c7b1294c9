#include "choices.hpp"

#include <algorithm>
#include <bit>

namespace earsim::fuzz {
namespace {

constexpr std::size_t kSeedBytes = 4;

}  // namespace

Choices::Choices(const std::string& bytes)
    : RandomCode(std::hash<std::string>()(bytes.substr(0, kSeedBytes)),
                 std::string_view(bytes).substr(std::min(kSeedBytes, bytes.size()))) {}

Word24 Choices::address_near_an_edge(const MemoryWords& words) {
  const std::int64_t start = one_of({0, kSharedBase});
  const std::int64_t end = one_of({words.x, words.y, kSharedBase + words.shared, words.program});
  const std::int64_t far = one_of({kDeviceBase, kAddressLimit, kWordMax});
  const std::int64_t inside = one_in(2) ? start + between(0, 40) : end - between(1, 40);
  return wrap_word(one_in(16) ? one_of({start, end, far}) + between(-4, 4) : inside);
}

cfx::Part Choices::whole_word_part(Address address) {
  cfx::Part whole = part(cfx::Slot::kWhole);
  const bool is_flow = std::ranges::contains(cfx::record({&whole, 1}), cfx::Primitive::kFlow,
                                             &cfx::MicroOp::primitive);
  auto* operand = whole.operands.begin();
  for (const cfx::Field& field : whole.operation->fields) {
    if (field.type->kind == cfx::OperandType::Kind::kLoopEnd) {
      *operand = address + between(2, 5);
    } else if (field.type->name == "address" && is_flow) {
      *operand = std::max<std::int64_t>(address + between(-3, 8), 0);
    } else if (field.type->name == "count" && !one_in(8)) {
      *operand = between(0, 60);
    }
    ++operand;
  }
  return whole;
}

std::uint32_t Choices::instruction_word(Address address) {
  if (one_in(32)) return between(0, UINT32_MAX);
  const bool starts_loop = one_in(6);
  if (!starts_loop && !one_in(5)) return cfx::encode(instruction(), address).value();
  cfx::Part whole = whole_word_part(address);
  while (starts_loop && !whole.operation->syntax.starts_with("loop")) {
    whole = whole_word_part(address);
  }
  return cfx::encode({&whole, 1}, address).value();
}

Word24 Choices::parameter_value(const hear::Parameter& parameter, int usual_size) {
  if (one_in(200)) return wrap_word(one_of({parameter.least - 1, parameter.most + 1}));
  if (one_in(16)) return one_of({parameter.least, parameter.most});
  const bool is_size = parameter.least > 0;
  const Word24 value =
      between(parameter.least, is_size ? std::min(parameter.most, usual_size) : parameter.most);
  if (parameter.kind != hear::Parameter::Kind::kPowerOfTwo) return value;
  return std::max<Word24>(std::bit_floor<unsigned>(value) >> between(0, 6), parameter.least);
}

std::vector<Word24> Choices::step_words(int usual_size,
                                        const std::function<Word24()>& operand_address) {
  const auto functions = hear::functions();
  const hear::Function& function = functions[between(0, std::ssize(functions) - 1)];
  hear::Step step{.words = 1 + static_cast<int>(function.parameters.size()), .function = &function};
  for (const hear::Parameter& parameter : function.parameters) {
    if (parameter.kind != hear::Parameter::Kind::kAddress) {
      step.fields[parameter.field] = parameter_value(parameter, usual_size);
    } else if (!parameter.fallback || one_in(2)) {
      step.fields[parameter.field] = operand_address();
    }
  }
  std::vector<Word24> words = hear::encode(step);
  if (one_in(64)) words[between(0, std::ssize(words) - 1)] = wrap_word(number(kWordBits));
  return words;
}

}  // namespace earsim::fuzz
