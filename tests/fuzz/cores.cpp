// The CFX's engines and HEAR's kernels, each by itself.
#include <algorithm>

#include "choices.hpp"
#include "isa/cfx/machine.hpp"
#include "models/lone_core.hpp"
#include "targets.hpp"

namespace earsim::fuzz {
namespace {

/// Pointers and rings lie at the edges of memory, and steps are short.
void aim_pointers(Choices& choices, test::LoneCore& lone) {
  MemoryWords words = MemoryConfig().words;
  words.shared = test::LoneCore::kSharedWords;
  cfx::RegisterFile& registers = lone.core.registers();
  for (int index = cfx::kR0; index < cfx::kN0; ++index) {
    if (choices.one_in(2)) registers.set(index, choices.address_near_an_edge(words));
  }
  for (int ring = 0; ring < cfx::kB0 - cfx::kN0; ++ring) {
    const std::int64_t pointer = registers.get(cfx::kR0 + ring + choices.one_of({0, 4}));
    if (choices.one_in(2)) registers.set(cfx::kN0 + ring, choices.between(-4, 4));
    if (choices.one_in(2)) registers.set(cfx::kB0 + ring, pointer - choices.between(0, 8));
  }
}

/// Loud or quiet. Small words also make sense as block exponents and as the runs of `banded`.
void fill_operand(Choices& choices, std::vector<Word24>& words) {
  test::RandomCode random(choices.between(0, 255));
  const int bits = choices.one_in(2) ? kWordBits : choices.between(2, kWordBits);
  for (Word24& word : words) word = wrap_word(random.number(bits));
  if (choices.one_in(8)) std::ranges::fill(words, choices.one_of({0, kWordMin, kWordMax}));
}

}  // namespace

void engines(const std::string& bytes) {
  Choices choices(bytes);
  Image image{.segments = {{Space::kP, 0}}};
  std::vector<std::uint32_t>& program = image.segments[0].words;
  program.resize(choices.between(1, 24));
  for (Address at = 0; at < program.size(); ++at) program[at] = choices.instruction_word(at);

  test::LoneCore interpreter(image, Engine::kInterpreter);
  test::LoneCore translator(image, Engine::kJit);
  const std::int64_t seed = choices.between(0, 255);
  for (test::LoneCore* lone : {&interpreter, &translator}) lone->randomise(seed);
  aim_pointers(choices, interpreter);
  translator.core.registers() = interpreter.core.registers();
  // Each limit falls somewhere in a block or a loop, as an alarm would.
  for (Cycles limit = 0; limit < 1000 && !interpreter.core.stopped();) {
    limit += choices.between(1, 1000);
    for (test::LoneCore* lone : {&interpreter, &translator}) lone->core.run(limit);
    require(translator.state() == interpreter.state(), "the engines leave the same state");
  }
  require(translator.core.machine().ram == interpreter.core.machine().ram &&
              translator.shared == interpreter.shared,
          "the engines leave the same memory");
  require(translator.core.fault().value_or(Fault()).cause ==
              interpreter.core.fault().value_or(Fault()).cause,
          "the engines raise the same fault");
}

/// Each operand has a buffer of just its declared size, so that ASan sees a kernel step outside.
void hear_step(const std::string& bytes) {
  Choices choices(bytes);
  const hear::Step step =
      hear::decode(choices.step_words(choices.one_of({16, 100, 1024}), [] { return kSharedBase; }));
  if (step.kind != hear::Step::Kind::kFunction) {
    require(step.kind == hear::Step::Kind::kEnd || !hear::illegal_reason(step).empty(),
            "an illegal step has a reason");
    return;
  }
  std::vector<std::vector<Word24>> memory;
  hear::Buffers buffers;
  for (const hear::Operand& operand : hear::operands(step)) {
    require(operand.words <= hear::kMaxOperandWords, "an operand could fit shared RAM");
    if (operand.written) {
      buffers.write[operand.field] = memory.emplace_back(operand.words, kWordMax + 1).data();
    }
    if (!operand.read) continue;
    fill_operand(choices, memory.emplace_back(operand.words));
    buffers.read[operand.field] = memory.back().data();
  }
  hear::run(step, buffers);
  require(hear::events(step).writes > 0, "a step's writes are counted");
  for (const std::vector<Word24>& buffer : memory) {
    require(std::ranges::all_of(buffer, fits_word), "every result is written, and has 24 bits");
  }
}

}  // namespace earsim::fuzz
