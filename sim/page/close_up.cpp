#include "sim/page/close_up.hpp"

#include <fmt/core.h>

#include "sim/host/workers.hpp"
#include "sim/page/pipeline.hpp"
#include "sim/report/profile_report.hpp"
#include "sim/run/audio_taps.hpp"

namespace earsim {
namespace {

constexpr double kCloseUpSeconds = 1;
/// Markup never holds a control character.
constexpr char kPartSeparator = '\0';

/// Time for the pipeline to fill, and for a steady state of at least a period.
std::uint64_t close_up_samples(const Design& design) {
  const Framing framing = framing_for_traces(design);
  const auto frames = static_cast<std::uint64_t>(kCloseUpSeconds / framing.hop_seconds());
  return FrameWindow(design, {0, std::max<std::uint64_t>(frames, 48 + 3 * framing.period)})
      .samples_needed();
}

Markup calls_section(const RunResult& result, const Profile& profile) {
  const Outcome& outcome = result.outcome;
  const std::string stretch = outcome.steady.frames > 0
                                  ? fmt::format("frames {} to {}", outcome.start.frames,
                                                outcome.start.frames + outcome.steady.frames - 1)
                                  : fmt::format("the first {:.2f} s", outcome.audio.seconds());
  return tag("p",
             fmt::format("Calls and cycles a {}, over {} only; --profile covers the whole "
                         "run. Inclusive cycles add those of the routines that a function calls.",
                         result.unit_name(), stretch)) +
         calls_table(result, profile).html() + tag("h3", "The dearest lines") +
         dearest_lines_table(result, profile).html();
}

}  // namespace

CloseUp look_closely(const Design& design, const Image& image, AudioSource& audio,
                     const SimulationOptions& options) {
  const std::string parts = in_worker([&] {
    SimulationOptions watched = options.unobserved();
    Profiler profiler(design, image, watched);
    PipelineRecorder pipeline(design, image);
    watched.observers.push_back(&pipeline);
    FirstSamples start(audio, close_up_samples(design));
    const Outcome outcome = simulate(design, image, start, watched);
    const RunResult result = summarise(design, image, outcome);
    return pipeline.chart(result).source() + kPartSeparator +
           calls_section(result, profiler.profile(result)).source();
  });
  const std::size_t separator = parts.find(kPartSeparator);
  return {Markup::trusted(parts.substr(0, separator)),
          Markup::trusted(parts.substr(separator + 1))};
}

}  // namespace earsim
