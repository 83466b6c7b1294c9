#include "sim/run/simulate.hpp"

#include <algorithm>
#include <exception>
#include <optional>

#include "sim/config/chip_settings.hpp"
#include "sim/run/deadline.hpp"
#include "sim/run/excerpt.hpp"
#include "sim/run/latency.hpp"
#include "sim/run/read_ahead.hpp"
#include "sim/run/segments.hpp"
#include "sim/run/steady_state.hpp"
#include "sim/run/watchdog.hpp"

namespace earsim {
namespace {

/// After the allowed latency, what firmware gets to drain before the run is ended for it.
constexpr double kDrainSeconds = 0.25;
/// Nothing here looks at SystemC's time, so the kernel need not catch up for each block of audio.
constexpr Cycles kQuantaPerSecond = 10;

/// Stands around the chip: feeds it audio, and records what every run needs.
class Bench : public AudioPort, public Observer {
 public:
  Bench(const Design& design, const Image& image, AudioSource& audio,
        const SimulationOptions& options)
      : design_(design),
        framing_(design.framing),
        image_(image),
        options_(options),
        feedback_(options.feedback),
        source_(audio),
        audio_(audio, framing_.channels, SteadyState::lead_needed(framing_)) {}

  /// Rethrows whatever could not be thrown through the simulation kernel.
  Outcome take_outcome() {
    if (error_) std::rethrow_exception(error_);
    return std::move(outcome_);
  }

  void play(std::span<const Word24> words) override {
    guarded([&] {
      const std::size_t samples = audio_.peek(words.size()).size() / framing_.channels;
      meter(words.first(samples));
      if (feedback_) feedback_->play(words.first(samples));
      if (options_.on_output) options_.on_output(words.first(samples));
    });
  }

  std::size_t capture(std::span<Word24> words) override {
    std::size_t samples = 0;
    guarded([&] {
      const std::span<const Word24> next = audio_.peek(words.size() / framing_.channels);
      std::ranges::copy(next, words.begin());
      samples = next.size() / framing_.channels;
      audio_.consume(samples);
      if (watchdog_->block_arrived(samples)) chip_->stop();
      if (!framing_.has_frames()) steady_->block_due();
      if (feedback_) feedback_->add_to(words.first(next.size()));
      if (options_.on_input) options_.on_input(words.first(next.size()));
    });
    return samples;
  }

  bool expects_more() const override {
    return frames_done_ < framing_.frames_in(audio_.consumed());
  }

  unsigned interests() const override { return kMarks | kMisses; }

  bool wants(const Mark& mark) const override {
    if (mark.kind == Mark::Kind::kProbe) {
      return options_.on_probe != nullptr &&
             (options_.probes.empty() || std::ranges::contains(options_.probes, mark.name));
    }
    if (mark.kind == Mark::Kind::kDecision) return true;
    return mark.kind == Mark::Kind::kFrameDone && framing_.has_frames();
  }

  void start(Chip& chip) override {
    chip_ = &chip;
    steady_.emplace(framing_, image_, audio_, chip, options_.on_steady);
    const FrameClock clock(framing_, design_.settings.number("clock"));
    judge_.emplace(clock, image_, chip);
    latency_.emplace(clock, chip);
    watchdog_.emplace(framing_, image_, chip);
  }

  void mark(const Mark& mark, Cycles cycle) override {
    if (mark.kind == Mark::Kind::kFrameDone) {
      judge_->frame_done(frames_done_, mark, cycle);
      latency_->frame_done(cycle);
      watchdog_->frame_done();
      steady_->frame_done(++frames_done_);
    } else if (mark.kind == Mark::Kind::kDecision && !mark.name.empty()) {
      record_flag(mark.name, word_at(mark, 0) > 0 ? 1 : 0, cycle);
    } else if (mark.kind == Mark::Kind::kDecision) {
      record_decision(word_at(mark, 0), cycle);
    } else {
      probe_.resize(mark.words);
      for (Address index = 0; index < mark.words; ++index) probe_[index] = word_at(mark, index);
      guarded([&] { options_.on_probe(mark, probe_); });
    }
  }

  void miss(const FifoEvent& event, Cycles cycle) override {
    judge_->fifo_missed(event, cycle);
    watchdog_->fifo_missed(event);
  }

  void finish() override {
    guarded([&] {
      audio_.skip_to_end();
      outcome_.audio = source_.summary();
      outcome_.frames = framing_.frames_in(*audio_.length());
      outcome_.audio_start = chip_->audio_start().value_or(0);
      steady_->finish(frames_done_, outcome_);
      latency_->finish(outcome_);
      const std::optional<Fault> fault =
          chip_->fault() ? chip_->fault() : watchdog_->hang(options_.allows_endless_work);
      judge_->finish(frames_done_, fault, outcome_);
      if (fault && options_.on_fault) options_.on_fault(*fault);
    });
  }

 private:
  template <typename Action>
  void guarded(Action action) {
    if (error_) return;
    try {
      action();
    } catch (...) {
      error_ = std::current_exception();
      chip_->stop();
    }
  }

  Word24 word_at(const Mark& mark, Address index) const {
    return static_cast<Word24>(chip_->peek(mark.data_space, mark.data_address + index).value_or(0));
  }

  void record_decision(int value, Cycles cycle) {
    steady_->decided();
    if (framing_.has_frames()) latency_->decided(cycle);
    std::vector<DecisionChange>& changes = outcome_.decisions;
    if (value == (changes.empty() ? kUndecided : changes.back().value)) return;
    changes.push_back({cycle, frames_done_, value});
  }

  void record_flag(const std::string& name, int value, Cycles cycle) {
    auto flag = std::ranges::find(outcome_.flags, name, &FlagChanges::name);
    if (flag == outcome_.flags.end()) flag = outcome_.flags.insert(flag, {name});
    if (value == (flag->changes.empty() ? 0 : flag->changes.back().value)) return;
    flag->changes.push_back({cycle, frames_done_, value});
  }

  void meter(std::span<const Word24> words) {
    // An output that is off plays zeros, which this passes over at memory speed.
    Word24 any = 0;
    for (const Word24 word : words) any |= word;
    if (any == 0) return;
    for (const Word24 word : words) outcome_.output_energy += static_cast<double>(word) * word;
  }

  const Design& design_;
  const Framing& framing_;
  const Image& image_;
  const SimulationOptions& options_;
  std::optional<FeedbackPath> feedback_;
  AudioSource& source_;
  ReadAhead audio_;
  Chip* chip_ = nullptr;
  std::optional<SteadyState> steady_;
  std::optional<DeadlineJudge> judge_;
  std::optional<LatencyMeter> latency_;
  std::optional<Watchdog> watchdog_;
  std::uint64_t frames_done_ = 0;
  std::vector<Word24> probe_;
  Outcome outcome_;
  std::exception_ptr error_;
};

}  // namespace

Engine default_engine() { return jit_available() ? Engine::kJit : Engine::kInterpreter; }

std::string_view engine_name(Engine engine) {
  return engine == Engine::kJit ? "jit" : "interpreter";
}

Engine parse_engine(const std::string& name) {
  if (name.empty()) return default_engine();
  if (name == engine_name(Engine::kInterpreter)) return Engine::kInterpreter;
  if (name != engine_name(Engine::kJit)) {
    throw InputError({"--engine"}, "'" + name + "' is no engine; give jit or interpreter");
  }
  if (jit_available()) return Engine::kJit;
  throw InputError({"--engine"}, "this build has no translator; it needs x86-64 and asmjit");
}

Outcome simulate(const Design& design, const Image& image, AudioSource& audio,
                 const SimulationOptions& options) {
  const Framing& framing = design.framing;
  const ChipConfig config = chip_config(design.settings);
  const bool judges_audio = options.judge_audio && !design.labels.empty();
  ExcerptTap tap(audio, framing.channels);
  Bench bench(design, image, judges_audio ? tap : audio, options);

  const double drain_seconds = framing.latency_hops * framing.hop_seconds() + kDrainSeconds;
  RunSetup setup{
      .engine = options.engine,
      .audio = &bench,
      .sample_rate = static_cast<std::uint32_t>(framing.sample_rate),
      .channels = framing.channels,
      .drain_cycles = static_cast<Cycles>(drain_seconds * static_cast<double>(config.clock_hz)),
      .controls = options.controls,
      .jitter = options.jitter,
      .observers = options.observers,
      .audio_quantum = config.clock_hz / kQuantaPerSecond};
  setup.observers.push_back(&bench);
  run_chip(config, image, setup);

  Outcome outcome = bench.take_outcome();
  if (judges_audio) outcome.warnings = audio_warnings(design, tap);
  return outcome;
}

}  // namespace earsim
