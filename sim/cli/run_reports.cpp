#include "sim/cli/run_reports.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "sim/host/workers.hpp"
#include "sim/page/run_page.hpp"
#include "sim/report/profile_report.hpp"
#include "sim/run/audio_taps.hpp"
#include "sim/trace/fast_forward.hpp"

namespace earsim {
namespace {

// Without --frames, a trace ends where a viewer would begin to struggle.
constexpr std::uint64_t kDefaultChromeTraceFrames = 5000;
constexpr std::uint64_t kDefaultInstructionFrames = 500;

}  // namespace

Options RunReports::options() {
  return {
      {"--html", &html_, "FILE", "Write the report as one offline page"},
      {"--profile", &profile_, "FILE", "Write calls, stalls and energy: .csv, .json or text"},
      {"--listing", &listing_, "FILE", "Write the cycles of each line: .csv, .json or text"},
      {"--memory-map", &memory_map_, "FILE", "Write what lies where: .csv, .json or text"},
      {"--trace", &chrome_trace_, "FILE", "Write a trace for Perfetto"},
      {"--vcd", &vcd_, "FILE", "Write waveforms for GTKWave"},
      {"--instruction-trace", &instruction_trace_, "FILE", "Write each instruction, as text"},
      {"--frames", &frames_, "A..B", "The frames that those three traces cover"},
  };
}

void RunReports::open_traces(ResultOutput& output) {
  const auto open = [&](const char* option, const std::string& path, std::uint64_t default_frames,
                        decltype(&make_vcd_trace) make) {
    if (path.empty()) return;
    output.share_with(path);
    const FrameRange range = frames_.empty() ? FrameRange{0, default_frames - 1}
                                             : parse_frame_range(frames_, {"--frames"});
    traces_.emplace_back(path, range, option, make);
  };
  open("--trace", chrome_trace_, kDefaultChromeTraceFrames, make_chrome_trace);
  open("--vcd", vcd_, kDefaultInstructionFrames, make_vcd_trace);
  open("--instruction-trace", instruction_trace_, kDefaultInstructionFrames,
       make_instruction_trace);
  if (traces_.empty() && !frames_.empty()) {
    throw InputError({"--frames"}, "it needs --trace, --vcd or --instruction-trace");
  }
}

// Traces need the interpreter. A worker runs it for their frames, and goes no further.
void RunReports::write_traces(const Design& design, const Image& image, AudioSource& audio,
                              const SimulationOptions& simulation) {
  SimulationOptions traced = simulation.unobserved();
  std::vector<std::unique_ptr<Observer>> observers;
  std::uint64_t samples = 0;
  for (Trace& trace : traces_) {
    const FrameWindow window(design, trace.range);
    samples = std::max(samples, window.samples_needed());
    observers.push_back(trace.make({design, image, window, trace.file}));
    traced.observers.push_back(observers.back().get());
  }
  FastForward fast_forward(framing_for_traces(design), traces_.front().range.first, traced);
  in_worker([&] {
    FirstSamples start(audio, samples);
    ProgressTap shown(start, "tracing");
    const Outcome outcome = simulate(design, image, shown, traced);
    const std::uint64_t frames = framing_for_traces(design).frames_in(outcome.audio.samples);
    if (traces_.front().range.first >= std::max<std::uint64_t>(frames, 1)) {
      throw InputError({"--frames"}, fmt::format("the audio has only {}, numbered from 0",
                                                 counted(frames, "frame")));
    }
    for (Trace& trace : traces_) trace.file.commit();
    return "";
  });
}

void RunReports::prepare(const Design& design, const Image& image, AudioSource& audio,
                         SimulationOptions& simulation, ResultOutput& output) {
  html_file_ = output.open(html_);
  profile_file_ = output.open(profile_);
  listing_file_ = output.open(listing_);
  memory_map_file_ = output.open(memory_map_);
  open_traces(output);

  if (!traces_.empty()) write_traces(design, image, audio, simulation);
  if (html_file_) {
    close_up_ = look_closely(design, image, audio, simulation);
    history_.emplace(design, audio.expected_samples(), simulation);
  }
  if (profile_file_ || listing_file_) {
    profiler_.emplace(design, image, simulation,
                      profile_file_ ? Profiler::Detail::kCalls : Profiler::Detail::kLines);
  }
}

void RunReports::write(const RunResult& result) {
  const Profile profile = profiler_ ? profiler_->profile(result) : Profile();
  if (history_) html_file_->commit(run_page(result, *history_, close_up_));
  if (profile_file_) profile_file_->commit(profile_file(result, profile, profile_));
  if (listing_file_) listing_file_->commit(listing_file(result, profile, listing_));
  if (memory_map_file_) memory_map_file_->commit(memory_map_file(result.image, memory_map_));

  const std::uint64_t frames =
      framing_for_traces(result.design).frames_in(result.outcome.audio.samples);
  for (const Trace& trace : traces_) {
    if (!frames_.empty() || trace.range.last + 1 >= frames) continue;
    print_remark("note", fmt::format("{} covers frames 0 to {} of {}; --frames 0.. takes them all",
                                     trace.option, trace.range.last, frames));
  }
}

}  // namespace earsim
