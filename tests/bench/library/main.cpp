// Runs a firmware on a recording through the library, as a user's own platform would.
#include <iostream>
#include <span>

#include "models/soc.hpp"
#include "sim/config/chip_settings.hpp"
#include "sim/run/design.hpp"
#include "sim/run/read_ahead.hpp"

namespace {

class Recording : public earsim::AudioPort {
 public:
  Recording(earsim::AudioSource& source, int channels)
      : audio_(source, channels, 0), channels_(channels) {}

  std::size_t capture(std::span<earsim::Word24> words) override {
    const auto next = audio_.peek(words.size() / channels_);
    std::ranges::copy(next, words.begin());
    audio_.consume(next.size() / channels_);
    return next.size() / channels_;
  }

 private:
  earsim::ReadAhead audio_;
  int channels_;
};

}  // namespace

int sc_main(int argc, char** argv) {
  if (argc != 3) {
    std::cerr << "Usage: earsim_library_bench FIRMWARE AUDIO\n";
    return 2;
  }
  const earsim::Design design = earsim::resolve({.firmware = argv[1]});
  const earsim::Image image = earsim::assemble(earsim::assembly_input(design));
  const auto source = earsim::open_audio(argv[2], earsim::audio_request(design));
  Recording recording(*source, design.framing.channels);
  earsim::Soc soc("soc", earsim::chip_config(design.settings), image,
                  {.engine = earsim::Engine::kJit,
                   .audio = &recording,
                   .sample_rate = static_cast<std::uint32_t>(design.framing.sample_rate),
                   .channels = design.framing.channels,
                   .audio_quantum = 100'000});
  sc_core::sc_start();
  std::cout << soc.chip().counters().cfx_total().instructions << " instructions\n";
  return soc.chip().fault() ? 1 : 0;
}
