// What the page shows against time, gathered while the run goes on, in bounded memory.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "firmware/host/signal/spectrum.hpp"
#include "sim/power/tariff.hpp"
#include "sim/run/simulate.hpp"

namespace earsim {

/// Items at even steps through audio of unknown length: when there are too many, every other one
/// goes and the step doubles.
template <typename Item>
class EvenSamples {
 public:
  /// `expected_samples` of audio, which may be 0, save making items that would only go again.
  EvenSamples(std::uint64_t least_step, std::size_t most, std::uint64_t expected_samples)
      : step_(least_step), most_(most) {
    while (expected_samples / step_ > most_) step_ *= 2;
  }

  /// The sample of audio at which the next item is due. Item N is at N * step().
  std::uint64_t next_due() const { return items_.size() * step_; }
  std::uint64_t step() const { return step_; }
  const std::vector<Item>& items() const { return items_; }

  void add(const Item& item) {
    items_.push_back(item);
    if (items_.size() < most_) return;
    for (std::size_t kept = 0; 2 * kept < most_; ++kept) items_[kept] = items_[2 * kept];
    items_.resize(most_ / 2);
    step_ *= 2;
  }

 private:
  std::uint64_t step_;
  std::size_t most_;  ///< even
  std::vector<Item> items_;
};

/// Since reset.
struct RunningTotals {
  double audio_seconds = 0;
  Cycles cycles = 0;
  Cycles cfx_busy = 0;
  Cycles hear_busy = 0;
  double joules = 0;
};

inline constexpr int kSpectrumSamples = 256;
/// Magnitudes from the lowest bin up, where a full-scale sine has 1.
using SpectrumColumn = std::array<float, kSpectrumSamples / 2>;

class History : public Observer {
 public:
  /// Adds itself to `options`.
  History(const Design& design, std::uint64_t expected_samples, SimulationOptions& options);

  unsigned interests() const override { return 0; }
  void start(Chip& chip) override { chip_ = &chip; }

  const std::vector<RunningTotals>& totals() const { return totals_.items(); }
  const EvenSamples<SpectrumColumn>& spectra() const { return spectra_; }

 private:
  void hear(std::span<const Word24> words);
  void add_totals();
  void add_spectrum();

  Framing framing_;
  Tariff tariff_;
  Chip* chip_ = nullptr;
  std::uint64_t samples_ = 0;
  std::uint64_t first_totals_at_;
  EvenSamples<RunningTotals> totals_;
  EvenSamples<SpectrumColumn> spectra_;
  std::vector<double> window_ = host::hamming_window(kSpectrumSamples);
  host::RealSpectrum transform_{kSpectrumSamples};
  std::vector<double> gathered_;  ///< of the next column, windowed
};

}  // namespace earsim
