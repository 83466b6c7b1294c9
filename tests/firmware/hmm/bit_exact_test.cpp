#include <fmt/core.h>

#include "firmware/host/hmm/model_file.hpp"
#include "firmware/host/mfcc/stages.hpp"
#include "firmware/host/training/random.hpp"
#include "support/catch.hpp"
#include "support/files.hpp"
#include "support/firmware_run.hpp"
#include "support/htk.hpp"

namespace earsim {
namespace {

/// Pieces of the demo's four classes, loud and quiet; silence; then all that strains a word: square
/// waves, both extremes held, noise and impulses at full scale, and noise of one bit.
const std::vector<Word24>& trying_audio() {
  static const std::vector<Word24> audio = [] {
    const std::vector<Word24> scene = test::samples_of(test::project_path("sim/demo/scene.flac"));
    host::Random random(1);
    std::vector<Word24> samples;
    const auto append = [&](int count, const auto& sample) {
      for (int index = 0; index < count; ++index) samples.push_back(sample(index));
    };
    for (int start = 8000; start < std::ssize(scene); start += 64000) {
      append(3000, [&](int index) { return scene[start + index] >> (index / 2400 * 7); });
    }
    append(1100, [](int) { return 0; });
    for (const int half_period : {1, 4, 37, 550}) {
      append(1100, [&](int index) { return index / half_period % 2 == 0 ? kWordMin : kWordMax; });
    }
    append(1100, [&](int) { return random.below(2) == 0 ? kWordMin : kWordMax; });
    append(1100, [](int index) { return index % 333 == 0 ? kWordMin : 0; });
    append(1101, [&](int) { return static_cast<Word24>(random.below(3)) - 1; });
    return samples;
  }();
  return audio;
}

void check_bit_exact(const Design& design, host::Samples samples) {
  const test::FirmwareRun run = test::run_firmware(design, samples);
  CHECK_THAT(test::difference_from_reference(run, design, samples), Catch::Matchers::Equals(""));
  CHECK(run.frames_done == design.framing.frames_in(samples.size()));
  CHECK(run.saturations == 0);
  CHECK(run.overruns == 0);
}

/// Classes of unlike sizes with gaps in their transitions, whose Gaussians sit on frames of the
/// audio.
host::File uneven_model(const host::FrontEnd& front_end, int most_mixtures) {
  const host::ProbeValues features = host::floating_mfcc(trying_audio(), front_end).features;
  host::Random random(2);
  host::HmmModelFile file{.front_end = front_end, .penalty = -7.3};
  for (const std::size_t states : {3, 1, 2}) {
    host::Hmm model{fmt::format("class {}", states), std::vector<host::Mixture>(states),
                    std::vector(states + 2, std::vector<double>(states + 2))};
    for (host::Mixture& mixture : model.states) {
      mixture.resize(1 + (states + 2) % most_mixtures);
      for (host::Gaussian& gaussian : mixture) {
        const auto frame = features.frame(random.below(features.frames()));
        gaussian = {1.0 / static_cast<double>(mixture.size()), {frame.begin(), frame.end()}};
        for (const double mean : frame)
          gaussian.variance.push_back(random.uniform(0.1, 9) + std::abs(mean));
      }
    }
    for (std::size_t from = 0; from <= states; ++from) {
      model.transitions[from][from + 1] = 0.3;
      model.transitions[from][1 + random.below(states)] += 0.7;
    }
    file.set.models.push_back(model);
  }
  return {"uneven.mmf", host::write_hmm_model(file)};
}

TEST_CASE("hmm equals its reference with every default model, plain and tuned", "[hmm]") {
  const int mfcc = GENERATE(range(1, 13));
  for (const char* tuned : {"firmware.tuned=false", "firmware.tuned=true"}) {
    CAPTURE(mfcc, tuned);
    check_bit_exact(
        resolve(test::request_for("hmm", {fmt::format("firmware.mfcc={}", mfcc), tuned})),
        trying_audio());
  }
}

TEST_CASE("hmm equals its reference with any front end, model shape and placement", "[hmm]") {
  const auto [front_end, mixtures] = GENERATE(table<host::FrontEnd, int>({
      {host::FrontEnd{}, 1},
      {{.mfcc = 12, .mel_channels = 26, .preemphasis = 0.97, .frame = 400, .hop = 160, .c0 = true},
       2},
      {{.low_frequency = 300,
        .high_frequency = 3400,
        .power_spectrum = true,
        .delta_window = 5,
        .c0 = true},
       3},
      {{.mfcc = 1,
        .mel_channels = 40,
        .hamming = false,
        .lifter = 0,
        .delta_window = 0,
        .hop = 128},
       1},
      {{.mel_channels = 20,
        .preemphasis = 1,
        .hamming = false,
        .lifter = 3,
        .delta_window = 1,
        .frame = 409,
        .hop = 160},
       1},
  }));
  for (const std::string placement : {"dual_core", "mel_on_hear", "cfx_only"}) {
    for (const std::string tuned : {"false", "true"}) {
      DesignRequest request = test::request_for(
          "hmm", {"firmware.placement=" + placement, "firmware.tuned=" + tuned, "clock=5.12MHz"});
      request.model_in_memory = uneven_model(front_end, mixtures);
      CAPTURE(front_end.mel_channels, front_end.power_spectrum, placement, tuned);
      if (front_end.power_spectrum && placement == "mel_on_hear") {
        CHECK_THROWS_WITH(assembly_input(resolve(request)), ContainsText("power spectrum"));
      } else {
        check_bit_exact(resolve(request), trying_audio());
      }
    }
  }
}

TEST_CASE("hmm drains a recording of any length", "[hmm]") {
  const std::string placement = GENERATE("dual_core", "cfx_only");
  const Design design = resolve(test::request_for("hmm", {"firmware.placement=" + placement}));
  for (const std::size_t length : {128, 191, 192, 256, 320, 383}) {
    CAPTURE(placement, length);
    check_bit_exact(design, std::span(trying_audio()).first(length));
  }
  CHECK(test::run_firmware(design, std::span(trying_audio()).first(127)).decisions.empty());
}

TEST_CASE("hmm catches up on frames that wait, until its FIFO overruns", "[hmm]") {
  const auto samples = std::span(trying_audio()).first(1280);
  const std::string too_slow = "clock=0.32MHz";
  check_bit_exact(resolve(test::request_for("hmm", {too_slow, "firmware.fifo_hops=16"})), samples);
  CHECK(test::run_firmware(resolve(test::request_for("hmm", {too_slow})), samples).overruns > 0);
}

TEST_CASE("the features' columns are named for the front end", "[hmm]") {
  const test::TemporaryFolder folder;
  const host::File model = uneven_model({.mfcc = 2, .delta_window = 0, .c0 = true}, 1);
  const std::string csv = folder.path("features.csv");
  CHECK(test::run_earsim({"run", "hmm", "--model", folder.write(model.name, model.bytes), "--probe",
                          "features=" + csv})
            .status == 0);
  CHECK(read_file(csv).starts_with("frame,c1,c2,c0\n"));
}

TEST_CASE("a model that does not fit memory is refused", "[hmm]") {
  DesignRequest request;
  request.model_in_memory = uneven_model({.mfcc = 12}, 64);
  CHECK_NOTHROW(assemble(assembly_input(resolve(request))));
  host::HmmModelFile model = host::read_hmm_model(*request.model_in_memory, {});
  host::Mixture& mixture = model.set.models[0].states[0];
  mixture.assign(64, {1.0 / 64, mixture[0].mean, mixture[0].variance});
  request.model_in_memory->bytes = host::write_hmm_model(model);
  CHECK_THROWS_WITH(assemble(assembly_input(resolve(request))), ContainsText("memory"));
}

}  // namespace
}  // namespace earsim
