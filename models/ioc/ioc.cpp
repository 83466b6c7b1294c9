#include "models/ioc/ioc.hpp"

#include <fmt/core.h>

#include <utility>

namespace earsim {

Ioc::Ioc(const sc_core::sc_module_name& name, Context& context, InterruptController& interrupts,
         FifoController& fifos, ControlPort& controls, std::function<bool()> cores_idle)
    : Peripheral(name, context, kIocBase),
      interrupts_(interrupts),
      fifos_(fifos),
      controls_(controls),
      cores_idle_(std::move(cores_idle)) {
  for (Address offset = 0; offset < settings_.size(); ++offset) {
    settings_[offset] = find_device_register(kIocBase + offset)->reset;
  }
}

// Firmware that never asks for audio still has to come to an end: it starts anyway after a second.
void Ioc::start_of_simulation() { set_alarm(Turn::kIoc, context_.clock.hz()); }

Word24 Ioc::value(Address offset, Cycles /*cycle*/) const { return settings_[offset]; }

void Ioc::write(Address offset, Word24 word, Cycles cycle) {
  if (offset == kIocBlock && (word < 1 || std::cmp_greater(word, kMaxIocBlock))) {
    return refuse(fmt::format("{} is not from 1 to {}", word, kMaxIocBlock));
  }
  if (offset >= kIocOutputFifo && (word < 0 || word >= kFifoCount)) {
    return refuse(fmt::format("{} is no FIFO; they are 0 to {}", word, kFifoCount - 1));
  }
  settings_[offset] = word;
  if (offset == kIocEnable && !audio_start_) start_audio(cycle);
}

void Ioc::start_audio(Cycles cycle) {
  audio_start_ = cycle;
  controls_.start(cycle);
  begin_block(cycle);
}

void Ioc::on_alarm(Cycles cycle) {
  if (!audio_start_) return start_audio(cycle);
  if (settings_[kIocEnded] != 0) {
    const bool drained = cores_idle_() && !output_waiting();
    if (drained || cycle - input_end_ >= context_.setup.drain_cycles) return context_.finish(cycle);
  }
  end_block(cycle);
  begin_block(cycle);
}

bool Ioc::output_waiting() const {
  return (settings_[kIocEnable] & kIocOutputBit) != 0 &&
         fifos_.state(settings_[kIocOutputFifo]).level > 0;
}

void Ioc::begin_block(Cycles cycle) {
  const bool first = samples_ == 0;
  block_.assign(settings_[kIocBlock], 0);
  samples_ += block_.size();
  set_alarm(Turn::kIoc,
            *audio_start_ + scale_up(samples_, context_.clock.hz(), context_.setup.sample_rate));

  // The output is silent during the first block, as no input block has ended yet.
  if ((settings_[kIocEnable] & kIocOutputBit) != 0 && !first) {
    const int fifo = settings_[kIocOutputFifo];
    // Once the input has run out, so may the output.
    const std::size_t words =
        exhausted_ ? std::min<std::size_t>(block_.size(), fifos_.state(fifo).level) : block_.size();
    if (words > 0) fifos_.take_block(fifo, std::span(block_).first(words), cycle);
    output_samples_ += block_.size();
  }
  if (context_.setup.audio != nullptr) context_.setup.audio->play(block_);
}

void Ioc::end_block(Cycles cycle) {
  std::size_t samples = 0;
  if (!exhausted_ && context_.setup.audio != nullptr) {
    captured_.resize(block_.size() * context_.setup.channels);
    samples = context_.setup.audio->capture(captured_);
  }
  exhausted_ = samples < block_.size();
  if (samples > 0) return deliver(samples, cycle);
  if (std::exchange(settings_[kIocEnded], 1) == 0) {
    input_end_ = cycle;
    interrupts_.raise(kIrqEndOfInput, cycle);
  }
}

void Ioc::deliver(std::size_t samples, Cycles cycle) {
  const int channels = context_.setup.channels;
  for (int input = 0; input < kInputCount; ++input) {
    if ((settings_[kIocEnable] >> input & 1) == 0) continue;
    if (channels > 1) {
      for (std::size_t i = 0; i < samples; ++i) {
        block_[i] = captured_[i * channels + input % channels];
      }
    }
    const std::span words = std::span(channels > 1 ? block_ : captured_).first(samples);
    fifos_.put_block(settings_[kIocInput0Fifo + input], words, cycle);
    input_samples_ += samples;
  }
}

void Ioc::count(SystemCounts& counts) const {
  counts.input_samples = input_samples_;
  counts.output_samples = output_samples_;
}

}  // namespace earsim
