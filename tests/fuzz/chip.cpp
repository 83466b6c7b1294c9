// The whole chip, under firmware that launches any chain and writes any word to any device.
#include <fmt/format.h>

#include <systemc>

#include "choices.hpp"
#include "isa/registers.hpp"
#include "models/chip_run.hpp"
#include "targets.hpp"

namespace earsim::fuzz {
namespace {

constexpr int kChains = 3;
constexpr int kUsualWords = 32;

class WildFirmware {
 public:
  WildFirmware(Choices& choices, const MemoryWords& words) : choices_(choices), words_(words) {}

  std::string text() {
    std::string text = ".entry boot\n" + chains() + "boot:\n";
    for (int fifo = 0; fifo < kFifoCount; ++fifo) text += choices_.one_in(8) ? "" : open_fifo(fifo);
    text += fmt::format("set IRQ_ENABLE, {}\nagain:\n", choices_.between(0, UINT16_MAX));
    text += actions(24) + "sleep\n jmp again\nhandler:\n";
    text += actions(4) + "reti\n";
    for (int line = 0; line < kInterruptCount; ++line) {
      text += fmt::format(".vector {}, handler\n", line);
    }
    return text;
  }

 private:
  /// Where something of the usual size ends near the end of shared RAM, or well inside it.
  Word24 shared_address() {
    if (choices_.one_in(64)) return choices_.address_near_an_edge(words_);
    const int from_end = choices_.one_in(4) ? 2 * kUsualWords : words_.shared;
    return kSharedBase + words_.shared - choices_.between(kUsualWords, from_end);
  }

  Word24 operand_address() {
    if (!choices_.one_in(3)) return shared_address();
    const int fifo = choices_.between(0, kFifoCount - 1);
    return choices_.one_of({fifo_read_view(fifo), fifo_write_view(fifo)}) +
           choices_.between(-1, 30);
  }

  /// Now and then an operand ends on the last word of shared RAM, or on the one after it.
  std::vector<Word24> step() {
    std::vector<Word24> words = choices_.step_words(kUsualWords, [&] { return operand_address(); });
    hear::Step step = hear::decode(words);
    if (step.kind != hear::Step::Kind::kFunction) return words;
    for (const hear::Operand& operand : hear::operands(step)) {
      if (!choices_.one_in(8)) continue;
      step.fields[operand.field] = kSharedBase + words_.shared - operand.words + choices_.one_in(3);
    }
    return hear::encode(step);
  }

  /// The last may be cut off by the end of shared RAM.
  std::string chains() {
    std::vector<Word24> words;
    std::string labels;
    for (int chain = 0; chain < kChains; ++chain) {
      labels += fmt::format("chain{} = chains + {}\n", chain, words.size());
      for (auto steps = choices_.between(0, 3); steps > 0; --steps) {
        words.append_range(step());
      }
      const int line = choices_.between(-1, hear::kChainInterrupts - 1);
      words.push_back(hear::encode_end(line < 0 ? std::nullopt : std::optional(line)));
    }
    const bool at_end = choices_.one_in(8);
    if (at_end) words.resize(words.size() - choices_.between(0, 2));
    return fmt::format("{}.section shared\n.space {}\nchains: .word {}\n.section program\n", labels,
                       at_end ? words_.shared - words.size() : 0, fmt::join(words, ", "));
  }

  std::string open_fifo(int fifo) {
    const Word24 start = shared_address();
    const std::int64_t room = kSharedBase + words_.shared - start;
    const std::int64_t size = std::min<std::int64_t>(choices_.between(60, 200), room);
    return fmt::format("set FIFO{0}_START, {1}\n set FIFO{0}_SIZE, {2}\n", fifo, start,
                       wrap_word(size + choices_.one_in(128)));
  }

  std::string device_access() {
    // A device first, since the FIFOs have most of the registers.
    const Address window = kDeviceBase + kDeviceWords * choices_.between(0, 5);
    Address address = window + choices_.between(0, kFifoCount * kFifoStride);
    const bool stray = choices_.one_in(64);
    while (!stray && find_device_register(address) == nullptr) {
      address = window + choices_.between(0, address - window);
    }
    using enum DeviceRegister::Access;
    const auto access = stray ? kReadWrite : find_device_register(address)->access;
    if (access == kRead || (access == kReadWrite && choices_.one_in(3))) {
      return fmt::format("ld {}, x:[{}]\n", choices_.one_in(2) ? "x1" : "r0", address);
    }
    const std::int64_t small = choices_.between(0, choices_.one_of({7, 100}));
    const std::int64_t wild = choices_.one_of({shared_address(), choices_.number(kWordBits)});
    return fmt::format("set {}, {}\n", address, choices_.one_in(8) ? wild : small);
  }

  std::string action() {
    switch (choices_.between(0, 9)) {
      case 0:
        return fmt::format("set HEAR_LAUNCH, chain{}\n", choices_.between(0, kChains - 1));
      case 1:
        return choices_.one_in(2) ? "ei\n" : "sleep\n";
      case 2:
        return fmt::format("set IOC_ENABLE, {}\n", choices_.between(0, 2 * kIocOutputBit - 1));
      case 3:
        return fmt::format("mov r{}, #{}\n", choices_.between(0, 7),
                           choices_.address_near_an_edge(words_));
      case 4:
        return fmt::format(".word {}\n", choices_.instruction_word(choices_.between(0, 100)));
      default:
        return device_access();
    }
  }

  std::string actions(int most) {
    std::string text;
    for (auto left = choices_.between(0, most); left > 0; --left) text += action();
    return text;
  }

  Choices& choices_;
  MemoryWords words_;
};

/// Slow, so that the second for which the IOC waits for firmware is soon over.
ChipConfig wild_chip(Choices& choices) {
  ChipConfig config = test::random_chip(choices);
  config.clock_hz = 2000;
  config.hear.clock_hz /= 1000;
  config.hear.present = !choices.one_in(32);
  config.hear.costs.vector_operation = 1;
  config.hear.queue_depth = choices.between(1, 8);
  config.memory.ports = choices.between(1, 2);
  config.memory.bank_words <<= choices.between(0, 3);
  config.memory.words = {300, 200, choices.one_in(16) ? kMaxSharedWords : 1000, 256};
  return config;
}

test::ChipRun wild_run(Choices& choices) {
  test::ChipRun run{.config = wild_chip(choices)};
  run.source = WildFirmware(choices, run.config.memory.words).text();
  run.setup.sample_rate = 500;
  run.setup.channels = choices.between(1, kInputCount);
  run.setup.drain_cycles = 300;
  run.setup.jitter = {1, static_cast<int>(choices.between(0, 5)), choices.one_in(4)};
  run.setup.controls = {{3, ControlEvent::Kind::kButton}, {9, ControlEvent::Kind::kVolume, -6}};
  run.input.resize(run.setup.channels * choices.between(0, 200));
  for (Word24& sample : run.input) sample = wrap_word(choices.number(kWordBits));
  run.setup.audio_quantum = choices.one_of({0, 100});
  run.watches = choices.one_of({0, 0, Observer::kCalls, Observer::kTrail});
  return run;
}

std::string log_of(const test::ChipRun& run, const Image& image, Engine engine) {
  std::string log = run.log_in_this_process(image, engine);
  // The standard has no way to elaborate twice, but a fuzzer cannot learn from another process.
  sc_core::sc_get_curr_simcontext()->reset();
  return log;
}

}  // namespace

void chip(const std::string& bytes) {
  Choices choices(bytes);
  const test::ChipRun run = wild_run(choices);
  const Image image = without_refusal([&] { return run.image(); });
  require(log_of(run, image, Engine::kJit) == log_of(run, image, Engine::kInterpreter),
          "the engines give the same events");
}

}  // namespace earsim::fuzz
