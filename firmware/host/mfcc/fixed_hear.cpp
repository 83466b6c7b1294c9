// Mirrors firmware/lib/mfcc/hear_chains.asm.
#include "firmware/host/mfcc/fixed_steps.hpp"
#include "isa/hear/routine.hpp"

namespace earsim::host {
namespace {

/// Low enough for a power channel's own shift to be taken off afterwards without overflow.
constexpr int kPowerLogFloor = -64;

class HearSteps : public FixedSteps {
 public:
  explicit HearSteps(const MfccTables& tables) : tables_(tables) {}

  void spectrum(Samples samples, FixedFrame& frame) override {
    window_.run({{"input", samples}, {"coefficients", tables_.window}, {"output", shaped_}});
    if (!tables_.echo_window.empty()) {
      std::span<Word24> later = std::span(shaped_).subspan(1);
      echo_.run({{"input", samples}, {"coefficients", tables_.echo_window}, {"output", bins_}});
      add_echo_.run({{"input", later}, {"other", bins_}, {"output", later}});
    }
    fft_.run({{"input", shaped_}, {"output", bins_}, {"exponent", frame.exponent}});
    magnitude_.run({{"input", bins_}, {"output", frame.magnitudes}});
  }

  void cepstrum(FixedFrame& frame) override {
    log_.run({{"input", frame.mel}, {"output", frame.log_mel}, {"exponent", frame.exponent}});
    if (settings_.power_spectrum) {
      for (int channel = 0; channel < settings_.mel_channels; ++channel) {
        frame.log_mel[channel] = std::max(frame.log_mel[channel] - frame.mel_scales[channel], 0);
      }
    }
    idct_.run(
        {{"input", frame.log_mel}, {"coefficients", tables_.cosines}, {"output", frame.cepstra}});
  }

 private:
  const MfccTables& tables_;
  const FrontEnd& settings_ = tables_.front_end;
  std::vector<Word24> shaped_ = std::vector<Word24>(settings_.fft_size());
  std::vector<Word24> bins_ = std::vector<Word24>(settings_.fft_size() + 2);
  hear::Routine window_{"window", {{"count", settings_.frame}}};
  hear::Routine echo_{"window", {{"count", settings_.frame - 1}}};
  hear::Routine add_echo_{"add", {{"count", settings_.frame - 1}}};
  hear::Routine fft_{"fft", {{"size", settings_.fft_size()}}};
  hear::Routine magnitude_{"magnitude", {{"count", settings_.fft_size() / 2}}};
  hear::Routine log_{"log",
                     {{"count", settings_.mel_channels},
                      {"exponent_scale", settings_.power_spectrum ? 2 : 1},
                      {"shift", tables_.log_shift},
                      {"floor", settings_.power_spectrum ? kPowerLogFloor : 0},
                      {"fraction", kLogBits}}};
  hear::Routine idct_{"matrix",
                      {{"rows", settings_.statics()},
                       {"columns", settings_.mel_channels},
                       {"shift", tables_.cepstrum_bits - kLogBits}}};
};

}  // namespace

std::unique_ptr<FixedSteps> hear_steps(const MfccTables& tables) {
  return std::make_unique<HearSteps>(tables);
}

std::function<void(FixedFrame&)> hear_binning(const MfccTables& tables) {
  const hear::Routine banded("banded", {{"rows", tables.front_end.mel_channels},
                                        {"columns", tables.front_end.fft_size() / 2},
                                        {"terms", std::ssize(tables.mel_weights)}});
  return [&tables, banded](FixedFrame& frame) {
    banded.run({{"input", frame.magnitudes},
                {"bands", tables.mel_runs},
                {"coefficients", tables.mel_weights},
                {"output", frame.mel}});
  };
}

}  // namespace earsim::host
