#include "sim/run/feedback.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>

#include "sim/audio/source.hpp"

namespace earsim {
namespace {

/// The response's words, channels interleaved.
std::vector<Word24> read_response(const std::string& path, const Framing& framing) {
  const auto source =
      open_audio(path, {.sample_rate = framing.sample_rate, .channels = framing.channels});
  std::vector<Word24> words((kMaxFeedbackTaps + 1) * framing.channels);
  words.resize(source->read(words));
  const AudioSummary found = source->summary();
  const auto refuse = [&](const std::string& cause) { throw InputError({path}, cause); };
  if (found.file_sample_rate != framing.sample_rate) {
    refuse(
        fmt::format("the response is at {} Hz; the path is exact to the sample, so it must be at "
                    "the firmware's {} Hz",
                    found.file_sample_rate, framing.sample_rate));
  }
  if (words.size() > kMaxFeedbackTaps * framing.channels) {
    refuse(fmt::format("a response may have at most {} samples; trim it", kMaxFeedbackTaps));
  }
  if (found.truncated) refuse("the file is truncated");
  if (found.clipped > 0) refuse("the response passes full scale, which stands for a gain of 1");
  return words;
}

}  // namespace

FeedbackPath::FeedbackPath(const std::string& path, const Design& design)
    : reversed_(design.framing.channels) {
  // The response is from sound pressure to sound pressure.
  const double decibels =
      design.settings.number("output.full_scale") - design.settings.number("input.full_scale");
  scale_ = std::ldexp(std::pow(10, decibels / 20), -kFractionBits);
  const std::vector<Word24> words = read_response(path, design.framing);
  for (std::size_t i = words.size(); i-- > 0;) reversed_[i % reversed_.size()].push_back(words[i]);
  played_.resize(reversed_[0].size() - 1);
}

void FeedbackPath::play(std::span<const Word24> output) {
  played_.erase(played_.begin(), played_.end() - (std::ssize(reversed_[0]) - 1));
  played_.append_range(output);
}

void FeedbackPath::add_to(std::span<Word24> input) const {
  for (std::size_t i = 0; i < input.size(); ++i) {
    const std::vector<Word24>& taps = reversed_[i % reversed_.size()];
    const std::int64_t sum = std::inner_product(
        taps.begin(), taps.end(), &played_[i / reversed_.size()], std::int64_t{0}, std::plus(),
        [](std::int64_t tap, Word24 sample) { return tap * sample; });
    input[i] = quantise(input[i] + static_cast<double>(sum) * scale_, 0);
  }
}

}  // namespace earsim
