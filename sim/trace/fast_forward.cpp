#include "sim/trace/fast_forward.hpp"

#include "isa/registers.hpp"

namespace earsim {

// Audio comes by block. Two early leaves time for observers to learn where the CFX is at work.
FastForward::FastForward(const Framing& framing, std::uint64_t frame, SimulationOptions& options)
    : words_left_((static_cast<std::int64_t>(frame) * framing.hop - 2 * kMaxIocBlock) *
                  framing.channels) {
  options.observers.push_back(this);
  options.on_input = [this](std::span<const Word24> words) {
    if (words_left_ <= 0) return;
    words_left_ -= std::ssize(words);
    if (words_left_ <= 0) chip_->watch_instructions(true);
  };
}

void FastForward::start(Chip& chip) {
  chip_ = &chip;
  if (words_left_ > 0) chip.watch_instructions(false);
}

}  // namespace earsim
