#include "firmware/host/training/random.hpp"
#include "support/catch.hpp"
#include "support/firmware_run.hpp"

namespace earsim::host {
namespace {

/// Noise, a pause long enough for `scene` to call it silence, and quieter noise.
std::vector<Word24> interrupted_noise() {
  Random random(1);
  std::vector<Word24> samples(40'000);
  for (std::size_t index = 0; index < samples.size(); ++index) {
    const double level = index < 10'000 ? 0.3 : index < 30'000 ? 0 : 0.01;
    samples[index] = quantise(level * random.uniform(-1, 1));
  }
  return samples;
}

/// In pieces of no samples, of less than a hop, and of many frames.
Reference heard_in_pieces(ReferenceStream& stream, Samples samples) {
  Random random(2);
  Reference all = stream.hear({}, Piece::kNotLast);
  for (bool is_last = false; !is_last;) {
    is_last = samples.empty();
    const std::size_t count = std::min(random.below(1 << random.below(13)), samples.size());
    const Reference more =
        stream.hear(samples.first(count), is_last ? Piece::kLast : Piece::kNotLast);
    samples = samples.subspan(count);
    for (std::size_t probe = 0; probe < all.probes.size(); ++probe) {
      all.probes[probe].append(more.probes[probe].values);
    }
    all.decisions.append_range(more.decisions);
  }
  return all;
}

TEST_CASE("a reference gives the same for a recording in pieces as for all of it", "[reference]") {
  const std::string firmware = GENERATE("hmm", "ann", "wann", "dhmm", "scene");
  const Arithmetic arithmetic = GENERATE(Arithmetic::kFixed, Arithmetic::kFloating);
  CAPTURE(firmware, arithmetic);
  const Design design = resolve(test::request_for(firmware, {}));
  const Parameters parameters = firmware_parameters(design.settings);
  const std::vector<Word24> samples = interrupted_noise();
  const Reference whole = design.model->reference(samples, parameters, arithmetic).value();
  const Reference joined =
      heard_in_pieces(*design.model->reference_stream(parameters, arithmetic), samples);
  CHECK(whole.decisions.size() == design.framing.frames_in(samples.size()));
  CHECK(joined.decisions == whole.decisions);
  for (std::size_t probe = 0; probe < whole.probes.size(); ++probe) {
    CAPTURE(whole.probes[probe].name);
    CHECK(whole.probes[probe].frames() == whole.decisions.size());
    CHECK((joined.probes[probe].values == whole.probes[probe].values));
  }
}

}  // namespace
}  // namespace earsim::host
