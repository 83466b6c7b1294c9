#include "sim/page/history.hpp"

#include <algorithm>
#include <numeric>

#include "sim/trace/frame_window.hpp"

namespace earsim {
namespace {

// About as many as a chart has pixels to show them in.
constexpr std::size_t kMostTotals = 256;
constexpr std::size_t kMostColumns = 1024;

}  // namespace

// Totals are whole periods apart, so that work which is steady looks so.
History::History(const Design& design, std::uint64_t expected_samples, SimulationOptions& options)
    : framing_(framing_for_traces(design)),
      tariff_(design.settings),
      first_totals_at_(framing_.frame),
      totals_(static_cast<std::uint64_t>(framing_.hop) * framing_.period, kMostTotals,
              expected_samples),
      spectra_(kSpectrumSamples, kMostColumns, expected_samples) {
  options.observers.push_back(this);
  options.on_input = [this](std::span<const Word24> words) { hear(words); };
}

void History::hear(std::span<const Word24> words) {
  const std::uint64_t first = samples_;
  samples_ += words.size() / framing_.channels;
  if (samples_ >= first_totals_at_ + totals_.next_due()) add_totals();
  for (std::uint64_t sample = 0; (sample = spectra_.next_due() + gathered_.size()) < samples_;) {
    const Word24 word = words[(sample - first) * framing_.channels];
    gathered_.push_back(to_real(word) * window_[gathered_.size()]);
    if (gathered_.size() == window_.size()) add_spectrum();
  }
}

void History::add_totals() {
  const Counters counters = chip_->counters();
  totals_.add({static_cast<double>(samples_) / framing_.sample_rate, counters.system.cycles,
               counters.cfx_total().cycles, counters.hear_total().cycles,
               tariff_.joules(tariff_.all(counters))});
}

void History::add_spectrum() {
  const double full_scale = std::accumulate(window_.begin(), window_.end(), 0.0) / 2;
  SpectrumColumn column;
  std::ranges::transform(
      transform_.magnitudes(gathered_).first(column.size()), column.begin(),
      [&](double magnitude) { return static_cast<float>(magnitude / full_scale); });
  spectra_.add(column);
  gathered_.clear();
}

}  // namespace earsim
