#include "sim/bound/stopwatch.hpp"

#include <algorithm>

namespace earsim::bound {

Stopwatch::Stopwatch(const Image& image)
    : image_(image),
      outline_(image),
      observed_(outline_.functions().size() + image.chains.size()) {}

void Stopwatch::note(std::size_t index, Cycles cycles) {
  ++observed_[index].runs;
  observed_[index].worst = std::max(observed_[index].worst, cycles);
}

void Stopwatch::interrupted(int /*line*/, Cycles /*cycle*/) { frames_.push_back({true}); }

void Stopwatch::instruction(Address address, Cycles cycle) {
  instruction_start_ = cycle;
  Frame& frame = frames_.back();
  const Address from = std::exchange(frame.previous, address);
  if (!outline_.starts_function(address)) return;
  const auto function = outline_.function_entered(from, address);
  // Of two entries in one call, the first is the longer.
  if (function &&
      std::ranges::none_of(frame.entered, [&](auto& each) { return each.first == function; })) {
    frame.entered.emplace_back(*function, frame.cycles);
  }
}

void Stopwatch::retired(Address /*address*/, bool /*taken*/, Cycles cycle) {
  frames_.back().cycles += cycle - instruction_start_;
  const std::size_t depth = chip_->sequencer().call_depth;
  if (depth >= frames_.size()) frames_.emplace_back();
  if (depth + 1 == frames_.size()) return;
  const Frame ended = std::move(frames_.back());
  frames_.pop_back();
  for (const auto& [function, before] : ended.entered) note(function, ended.cycles - before);
  if (!ended.is_interrupt) frames_.back().cycles += ended.cycles;
}

void Stopwatch::step_began(Address /*step*/, const hear::Step& /*decoded*/,
                           std::span<const Extent> /*extents*/, Cycles cycle) {
  chain_start_ = chain_start_.value_or(cycle);
}

void Stopwatch::chain_ended(Address chain, Cycles cycle) {
  const Cycles start = std::exchange(chain_start_, std::nullopt).value_or(cycle);
  const auto found = std::ranges::find(image_.chains, chain, &Chain::address);
  if (found == image_.chains.end()) return;
  note(outline_.functions().size() + (found - image_.chains.begin()), cycle - start);
}

}  // namespace earsim::bound
