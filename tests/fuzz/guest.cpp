// Arbitrary words as guest code.
#include <cstring>

#include "isa/hear/chain.hpp"
#include "models/lone_core.hpp"
#include "targets.hpp"

namespace earsim::fuzz {
namespace {

constexpr Cycles kCyclesToRun = 400;
constexpr std::size_t kMostProgramWords = 64;

std::vector<std::uint32_t> words_of(const std::string& bytes) {
  std::vector<std::uint32_t> words(bytes.size() / sizeof(std::uint32_t));
  if (!words.empty()) std::memcpy(words.data(), bytes.data(), words.size() * sizeof(words[0]));
  return words;
}

/// A legal step if the function's parameters go together: each word is folded into its range.
hear::Step step_from(const std::vector<std::uint32_t>& words) {
  const hear::Function& function = hear::functions()[words[0] % hear::functions().size()];
  hear::Step step{.words = 1 + static_cast<int>(function.parameters.size()), .function = &function};
  auto word = words.begin();
  for (const hear::Parameter& parameter : function.parameters) {
    const std::int64_t choices = std::int64_t{parameter.most} - parameter.least + 1;
    step.fields[parameter.field] = static_cast<std::int32_t>(
        parameter.kind == hear::Parameter::Kind::kPowerOfTwo ? 1 << *++word % 12
                                                             : parameter.least + *++word % choices);
  }
  return hear::decode(hear::encode(step));
}

}  // namespace

/// The first word seeds registers and memory, and the rest are the program.
void engines(const std::string& bytes) {
  std::vector<std::uint32_t> words = words_of(bytes);
  if (words.size() < 2 || words.size() > kMostProgramWords) return;
  const Image image{.segments = {{Space::kP, 0, {words.begin() + 1, words.end()}}}};
  test::LoneCore interpreter(image, Engine::kInterpreter);
  test::LoneCore translator(image, Engine::kJit);
  for (test::LoneCore* lone : {&interpreter, &translator}) {
    lone->randomise(words[0]);
    lone->core.run(kCyclesToRun);
  }
  require(translator.state() == interpreter.state(), "the engines leave the same state");
  require(translator.core.fault().value_or(Fault()).cause ==
              interpreter.core.fault().value_or(Fault()).cause,
          "the engines raise the same fault");
}

/// Each operand has a buffer of just its declared size, so that ASan sees a kernel step outside.
void hear_step(const std::string& bytes) {
  std::vector<std::uint32_t> words = words_of(bytes);
  words.resize(hear::kMaxStepWords + 1);
  const hear::Step step = step_from(words);
  require(step.function != nullptr, "an encoded step names its function");
  if (step.kind != hear::Step::Kind::kFunction) {
    require(!hear::illegal_reason(step).empty(), "an illegal step has a reason");
    return;
  }
  test::RandomCode random(words.back());
  std::vector<std::vector<Word24>> memory;
  hear::Buffers buffers;
  for (const hear::Operand& operand : hear::operands(step)) {
    if (operand.written) buffers.write[operand.field] = memory.emplace_back(operand.words).data();
    if (!operand.read) continue;
    for (Word24& word : memory.emplace_back(operand.words)) {
      word = wrap_word(random.number(kWordBits));
    }
    buffers.read[operand.field] = memory.back().data();
  }
  hear::run(step, buffers);
  require(hear::cycles(step, {}) >= 1, "a step takes time");
  for (const std::vector<Word24>& buffer : memory) {
    for (const Word24 word : buffer) require(word == wrap_word(word), "results have 24 bits");
  }
}

}  // namespace earsim::fuzz
