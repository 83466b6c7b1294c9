#include "sim/audio/decoder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "isa/text/input_error.hpp"
#include "sim/audio/truncation.hpp"

namespace earsim {
namespace {

/// Large enough to make system calls rare, small enough to stay in the cache.
constexpr std::size_t kBlockValues = 1U << 14;
constexpr int kLowestRate = 100;
constexpr int kHighestRate = 10'000'000;
/// Over-range samples are limited to this before the resampler, whose sums must stay finite.
constexpr float kLargestReal = 1e9F;

/// Leaves the first `kept` of every `stride` values at the front.
template <typename Value>
void keep_channels(std::vector<Value>& values, std::size_t samples, int stride, int kept) {
  if (kept == stride) return;
  if (kept == 1) {  // the common case, and several times quicker with no inner loop
    for (std::size_t sample = 0; sample < samples; ++sample)
      values[sample] = values[sample * stride];
    return;
  }
  for (std::size_t sample = 0; sample < samples; ++sample) {
    for (int i = 0; i < kept; ++i) values[sample * kept + i] = values[sample * stride + i];
  }
}

bool holds_shorts(const SF_INFO& info) {
  return (info.format & SF_FORMAT_SUBMASK) == SF_FORMAT_PCM_16;
}

}  // namespace

Decoder::Decoder(const std::string& path, const AudioRequest& request)
    : input_(path, kLargestStreamedFileBytes),
      sound_(input_),
      summary_{.path = path,
               .file_sample_rate = sound_.info().samplerate,
               .file_channels = sound_.info().channels,
               .sample_rate = request.sample_rate,
               .channels = request.channels},
      used_channels_(std::min(summary_.file_channels, request.channels)),
      block_samples_(kBlockValues / summary_.file_channels),
      gain_(std::pow(10.0, request.gain_db / 20)),
      words_(block_samples_ * used_channels_) {
  const int rate = summary_.file_sample_rate;
  if (rate < kLowestRate || rate > kHighestRate) {
    throw InputError({path}, fmt::format("the sample rate, {} Hz, is outside {} Hz to {} MHz", rate,
                                         kLowestRate, kHighestRate / 1'000'000));
  }
  if (rate == request.sample_rate && gain_ == 1 && holds_shorts(sound_.info())) {
    shorts_.resize(kBlockValues);
    return;
  }
  reals_.resize(kBlockValues);
  if (rate == request.sample_rate) return;
  // Real output, because soxr dithers integers from the clock and runs would not repeat.
  const soxr_io_spec_t formats = soxr_io_spec(SOXR_FLOAT32_I, SOXR_FLOAT32_I);
  const soxr_quality_spec_t quality = soxr_quality_spec(SOXR_HQ, 0);
  const soxr_runtime_spec_t one_thread = soxr_runtime_spec(1);
  soxr_error_t error = nullptr;
  resampler_.reset(soxr_create(rate, request.sample_rate, used_channels_, &error, &formats,
                               &quality, &one_thread));
  if (error != nullptr) throw InputError({path}, std::string("cannot resample: ") + error);
  resampled_.resize(words_.size());
}

std::span<const Word24> Decoder::next_block() {
  const std::size_t samples = shorts_.empty() ? decode_reals() : decode_shorts();
  const std::span<const Word24> block(words_.data(), samples * used_channels_);
  summary_.samples += samples;
  meter_.add(block);
  return block;
}

AudioSummary Decoder::summary() const {
  AudioSummary summary = summary_;
  meter_.report(summary);
  return summary;
}

std::uint64_t Decoder::expected_samples() const {
  // A stream that was written with no length has the largest count in its place.
  if (sound_.info().frames > UINT32_MAX * 256LL) return 0;
  return sound_.info().frames * summary_.sample_rate / summary_.file_sample_rate;
}

std::size_t Decoder::count_file_samples(sf_count_t samples) {
  sound_.rethrow_failure();
  file_samples_ += samples;
  if (static_cast<std::size_t>(samples) < block_samples_) {
    file_ended_ = true;
    summary_.truncated = was_truncated(input_, sound_, file_samples_);
  }
  return samples;
}

/// The commonest files need no arithmetic. The words are those that decode_reals would give.
std::size_t Decoder::decode_shorts() {
  if (file_ended_) return 0;
  const std::size_t samples = count_file_samples(
      sf_readf_short(sound_.handle(), shorts_.data(), static_cast<sf_count_t>(block_samples_)));
  keep_channels(shorts_, samples, summary_.file_channels, used_channels_);
  std::transform(shorts_.data(), shorts_.data() + samples * used_channels_, words_.data(),
                 [](short value) { return value << (kWordBits - 16); });
  return samples;
}

std::size_t Decoder::decode_reals() {
  const std::size_t samples = resampler_ ? resample() : read_reals();
  quantise_block({resampler_ ? resampled_.data() : reals_.data(), samples * used_channels_});
  return samples;
}

std::size_t Decoder::read_reals() {
  if (file_ended_) return 0;
  const std::uint64_t first = file_samples_;
  const std::size_t samples = count_file_samples(
      sf_readf_float(sound_.handle(), reals_.data(), static_cast<sf_count_t>(block_samples_)));
  keep_channels(reals_, samples, summary_.file_channels, used_channels_);
  const std::span<float> values(reals_.data(), samples * used_channels_);
  int wild = 0;
  for (const float value : values) wild |= std::abs(value) <= kLargestReal ? 0 : 1;
  for (std::size_t i = 0; wild != 0 && i < values.size(); ++i) {
    if (!std::isfinite(values[i])) {
      const std::uint64_t sample = first + i / used_channels_;
      throw InputError(
          {summary_.path},
          fmt::format("sample {} of channel {}, at {:.3f} s, is {}", sample, i % used_channels_ + 1,
                      static_cast<double>(sample) / summary_.file_sample_rate,
                      std::isnan(values[i]) ? "NaN, not a number" : "infinite"));
    }
    values[i] = std::clamp(values[i], -kLargestReal, kLargestReal);
  }
  return samples;
}

std::size_t Decoder::resample() {
  while (true) {
    if (waiting_.empty()) waiting_ = {reals_.data(), read_reals() * used_channels_};
    const bool flushing = waiting_.empty();
    std::size_t taken = 0;
    std::size_t made = 0;
    const soxr_error_t error = soxr_process(resampler_.get(), flushing ? nullptr : waiting_.data(),
                                            waiting_.size() / used_channels_, &taken,
                                            resampled_.data(), block_samples_, &made);
    if (error != nullptr) throw std::runtime_error(std::string("soxr: ") + error);
    waiting_ = waiting_.subspan(taken * used_channels_);
    if (made > 0 || flushing) return made;
  }
}

void Decoder::quantise_block(std::span<const float> reals) {
  // Adding and taking away 1.5 x 2^52 rounds to the nearest integer, and compiles to vector code.
  constexpr double kRounder = 0x1.8p52;
  const double scale = std::ldexp(gain_, kFractionBits);
  Word24* words = words_.data();
  std::uint64_t clipped = 0;
  for (std::size_t i = 0; i < reals.size(); ++i) {
    const double rounded = reals[i] * scale + kRounder - kRounder;
    const double limited = std::min<double>(std::max<double>(rounded, kWordMin), kWordMax);
    clipped += limited != rounded ? 1 : 0;
    words[i] = static_cast<Word24>(limited);
  }
  summary_.clipped += clipped;
}

}  // namespace earsim
