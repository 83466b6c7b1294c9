#include "sim/run/steady_state.hpp"

#include <algorithm>
#include <cmath>

namespace earsim {
namespace {

/// Frames that a pipeline gets to fill, and the most that it gets to reach its first decision.
constexpr std::uint64_t kFillFrames = 16;
constexpr std::uint64_t kLongestFillFrames = 128;
/// Long hops get fewer frames to fill, so that one second of audio still settles.
constexpr double kLongestFillSeconds = 0.5;
constexpr double kFillSecondsWithoutFrames = 0.064;

/// A decision with a name is only a flag.
bool decides_class(const Mark& mark) {
  return mark.kind == Mark::Kind::kDecision && mark.name.empty();
}

Phase between(const Phase& earlier, const Phase& later) {
  return {later.frames - earlier.frames, later.counters - earlier.counters};
}

}  // namespace

FrameCycles::FrameCycles(std::span<const Cycles> cycles)
    : cycles_(cycles), rows_(cycles.size() + 1) {}

template <typename Update>
void FrameCycles::update_rows(Update update) {
  Cycles sum = 0;
  for (std::size_t index = 0; index < cycles_.size(); ++index) {
    sum += cycles_[index];
    update(rows_[index], cycles_[index]);
  }
  update(rows_.back(), sum);
}

void FrameCycles::end_frame() {
  update_rows([](Row& row, Cycles now) {
    row.before_last_frame = row.after_last_frame;
    row.after_last_frame = now;
    row.least = std::min(row.least, now - row.before_last_frame);
    row.most = std::max(row.most, now - row.before_last_frame);
  });
}

void FrameCycles::extend_last_frame() {
  update_rows([](Row& row, Cycles now) {
    row.after_last_frame = now;
    row.most = std::max(row.most, now - row.before_last_frame);
  });
}

void FrameCycles::restart() {
  update_rows([](Row& row, Cycles now) { row = {now, now, now}; });
}

void FrameCycles::keep_last_frame_as_busiest() {
  for (Row& row : rows_) row.in_busiest = row.last_frame();
}

CoreCycles FrameCycles::named(const std::vector<std::string>& names) const {
  const auto with_name = [](const Row& row, const std::string& name) {
    return RowCycles{name, row.after_last_frame - row.at_restart, std::min(row.least, row.most),
                     row.most, row.in_busiest};
  };
  CoreCycles core{.all = with_name(rows_.back(), "total")};
  for (std::size_t index = 0; index < names.size(); ++index) {
    core.rows.push_back(with_name(rows_[index], names[index]));
  }
  return core;
}

SteadyState::SteadyState(const Framing& framing, const Image& image, const ReadAhead& audio,
                         Chip& chip, std::function<void(bool)> on_steady)
    : framing_(framing),
      image_(image),
      audio_(audio),
      chip_(chip),
      on_steady_(std::move(on_steady)),
      awaits_decision_(std::ranges::any_of(image.marks, decides_class)),
      cfx_(chip.cfx_cycles()),
      hear_(chip.hear_cycles()) {}

std::size_t SteadyState::lead_needed(const Framing& framing) {
  constexpr double kMostSamples = 1 << 18;
  const double frames = framing.period + framing.latency_hops + 2 * kFillFrames;
  return static_cast<std::size_t>(std::min(framing.frame + frames * framing.hop, kMostSamples));
}

std::optional<std::uint64_t> SteadyState::closing_frame(std::uint64_t opening_frame) const {
  if (!audio_.length()) return std::nullopt;
  // The last few frames of a deep pipeline have no later ones to overlap with, so they are light.
  const auto light = static_cast<std::uint64_t>(std::ceil(framing_.latency_hops)) - 1;
  const std::uint64_t frames = framing_.frames_in(*audio_.length());
  const std::uint64_t available = frames - std::min(frames, light + opening_frame);
  return opening_frame + available - available % framing_.period;
}

bool SteadyState::is_filled(std::uint64_t frames) const {
  if (awaits_decision_) return frames >= kLongestFillFrames;
  return frames >= kFillFrames ||
         static_cast<double>(frames) * framing_.hop_seconds() >= kLongestFillSeconds;
}

void SteadyState::open(std::uint64_t frames) {
  opening_ = {frames, chip_.counters()};
  cfx_.restart();
  hear_.restart();
  busiest_cycles_ = 0;
  if (on_steady_) on_steady_(true);
}

void SteadyState::close(std::uint64_t frames) {
  closing_ = {frames, chip_.counters()};
  if (on_steady_) on_steady_(false);
}

void SteadyState::end_frame(std::uint64_t frame) {
  cfx_.end_frame();
  hear_.end_frame();
  if (cfx_.last_frame() + hear_.last_frame() <= busiest_cycles_) return;
  busiest_cycles_ = cfx_.last_frame() + hear_.last_frame();
  busiest_frame_ = frame;
  cfx_.keep_last_frame_as_busiest();
  hear_.keep_last_frame_as_busiest();
}

void SteadyState::frame_done(std::uint64_t frames) {
  if (closing_) return;
  end_frame(frames - 1);
  if (!opening_) {
    if (is_filled(frames) && !audio_.exhausted() && closing_frame(frames) != frames) open(frames);
    return;
  }
  if (!audio_.length()) return;
  // Firmware that has lost frames never reaches the closing one.
  const bool has_lost_frames =
      audio_.exhausted() && static_cast<double>(frames) + framing_.latency_hops <
                                static_cast<double>(framing_.frames_in(*audio_.length()));
  if (frames >= closing_frame(opening_->frames) || has_lost_frames) {
    close(frames);
  }
}

void SteadyState::block_due() {
  if (closing_) return;
  if (opening_ && audio_.exhausted()) {
    cfx_.extend_last_frame();
    hear_.extend_last_frame();
    close(0);
  }
  const auto fill = static_cast<std::uint64_t>(kFillSecondsWithoutFrames * framing_.sample_rate);
  if (!opening_ && audio_.consumed() >= fill && !audio_.exhausted()) open(0);
}

void SteadyState::finish(std::uint64_t frames, Outcome& outcome) {
  const Phase whole{frames, chip_.counters()};
  if (!closing_) {
    cfx_.extend_last_frame();
    hear_.extend_last_frame();
  }
  outcome.busiest_frame = busiest_frame_;
  outcome.settled = opening_.has_value();
  outcome.start = opening_.value_or(between(whole, whole));
  outcome.steady = between(outcome.start, closing_.value_or(whole));
  outcome.drain = between(closing_.value_or(whole), whole);
  outcome.cfx = cfx_.named(cfx_rows(image_));
  outcome.hear = hear_.named(hear_rows(image_));
}

}  // namespace earsim
