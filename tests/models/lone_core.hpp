#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "models/cfx/core.hpp"
#include "random_code.hpp"

namespace earsim::test {

/// A core with nothing around it but shared RAM.
struct LoneCore {
  static constexpr Address kSharedWords = 256;

  LoneCore(const Image& image, Engine engine, const std::vector<Observer*>& watchers = {})
      : observers(watchers),
        core(ChipConfig(), image, {shared, banks, lines, sleep, observers}, engine) {}

  /// Pointers land in the first words of RAM, or now and then outside it.
  void randomise(std::uint64_t seed) {
    RandomCode random(seed);
    for (int index = 0; index < cfx::kLatch; ++index) {
      const bool addresses = index >= cfx::kR0 && index < cfx::kCc && random.between(0, 30) > 0;
      const int bits = cfx::is_accumulator(index) ? kAccumulatorBits : kWordBits;
      core.registers().set(index, addresses ? random.between(0, 24) : random.number(bits));
    }
    core.registers().set(cfx::kR0 + 1, kSharedBase + 20);
    banks.held = random.between(0, 1);
    for (const auto& [space, address] : watched()) {
      core.poke(space, address, random.number(kWordBits));
    }
  }

  static const std::vector<std::pair<Space, Address>>& watched() {
    static const auto all = [] {
      std::vector<std::pair<Space, Address>> words;
      for (Address i = 0; i < 64; ++i) {
        words.insert(words.end(), {{Space::kX, i}, {Space::kY, i}, {Space::kX, kSharedBase + i}});
      }
      return words;
    }();
    return all;
  }

  std::vector<std::int64_t> state() {
    std::vector<std::int64_t> all(core.registers().held.begin(), core.registers().held.end());
    for (const auto& [space, address] : watched()) all.push_back(*core.peek(space, address));
    Counters counters;
    core.count(counters);
    const CfxCounts total = counters.cfx_total();
    for (const std::uint64_t count :
         {core.cycle(), total.cycles, total.instructions, total.shared_accesses, banks.conflicts,
          counters.system.saturations, counters.system.overflows}) {
      all.push_back(static_cast<std::int64_t>(count));
    }
    all.push_back(core.sequencer().pc);
    return all;
  }

  std::vector<Word24> shared = std::vector<Word24>(kSharedWords);
  Banks banks;
  InterruptLines lines;
  SleepMeter sleep;
  Observers observers;
  cfx::Core core;
};

}  // namespace earsim::test
