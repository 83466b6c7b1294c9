// The Trace Event format of Chrome, which Perfetto opens.
#include <fmt/compile.h>

#include <array>
#include <map>
#include <optional>
#include <utility>

#include "sim/config/chip_settings.hpp"
#include "sim/power/tariff.hpp"
#include "sim/report/json.hpp"
#include "sim/run/segments.hpp"
#include "sim/trace/span_tracker.hpp"
#include "sim/trace/traces.hpp"

namespace earsim {
namespace {

/// In the order of Track, and then two for instants.
constexpr std::array kTrackNames{"IOC",         "CFX",        "CFX calls", "HEAR",
                                 "HEAR chains", "interrupts", "frames"};
constexpr int kInterruptTrack = 5;
constexpr int kFrameTrack = 6;
/// Perfetto takes a counter whose name begins with "power" for an energy, and draws its slope.
constexpr const char* kPowerCounter = "chip power";

std::string microseconds_text(std::uint64_t nanoseconds) {
  return fmt::format(FMT_COMPILE("{}.{:03}"), nanoseconds / 1000, nanoseconds % 1000);
}

std::string fifo_name(int fifo) { return fmt::format("FIFO {}", fifo); }

class ChromeTrace : public SpanTracker {
 public:
  explicit ChromeTrace(const TraceSetup& setup)
      : SpanTracker(setup.image, setup.window),
        design_(setup.design),
        file_(setup.file),
        tariff_(design_.settings),
        clock_hz_(chip_config(design_.settings).clock_hz),
        hop_cycles_(static_cast<Cycles>(static_cast<double>(clock_hz_) *
                                        framing_for_traces(design_).hop_seconds())) {}

  unsigned interests() const override { return SpanTracker::interests() | kMarks; }
  bool wants(const Mark& mark) const override { return mark.kind != Mark::Kind::kProbe; }

  void start(Chip& chip) override {
    SpanTracker::start(chip);
    file_.write(fmt::format(R"({{"displayTimeUnit":"ns","otherData":{{"schema":{},"clock_hz":{}}},)"
                            R"("traceEvents":[)"
                            "\n"
                            R"({{"ph":"M","pid":1,"name":"process_name","args":{{"name":{}}}}})",
                            kJsonSchema, clock_hz_, json_string(design_.firmware.name())));
    for (std::size_t track = 0; track < kTrackNames.size(); ++track) {
      event(R"("ph":"M","name":"thread_name","tid":{},"args":{{"name":"{}"}})", thread_of(track),
            kTrackNames[track]);
    }
  }

  void finish() override {
    SpanTracker::finish();
    file_.write("\n]}\n");
  }

  void raised(int line, Cycles cycle) override {
    instant(kInterruptTrack, interrupt_name(line), cycle);
  }

  void mark(const Mark& mark, Cycles cycle) override {
    if (mark.kind == Mark::Kind::kFrameDone) {
      return instant(kFrameTrack, fmt::format("frame {} done", frames_done_++), cycle);
    }
    const auto value =
        static_cast<int>(chip().peek(mark.data_space, mark.data_address).value_or(0));
    const auto [last, first] = decisions_.try_emplace(mark.name, value);
    if (!first && std::exchange(last->second, value) == value) return;
    instant(kFrameTrack,
            mark.name.empty() ? "decision: " + decision_label(value, design_.labels)
                              : fmt::format("{}: {}", mark.name, value),
            cycle);
  }

  void fifo(const FifoEvent& change, Cycles cycle) override {
    SpanTracker::fifo(change, cycle);
    if (change.by_ioc) sample_power(cycle);
    if (cycle < window().begin()) {
      levels_before_[change.fifo] = change.level;
      return;
    }
    for (const auto& [fifo, level] : std::exchange(levels_before_, {})) {
      counter(fifo_name(fifo), "words", level, window().begin());
    }
    if (!window().holds(cycle)) return;
    const std::string name = fifo_name(change.fifo);
    counter(name, "words", change.level, cycle);
    if (change.kind == FifoEvent::Kind::kOverrun) instant(kFrameTrack, name + " overrun", cycle);
    if (change.kind == FifoEvent::Kind::kUnderrun) instant(kFrameTrack, name + " underrun", cycle);
  }

 private:
  /// Perfetto takes thread 1 of process 1 for its main thread, and shows it differently.
  static std::size_t thread_of(std::size_t track) { return track + 2; }

  std::uint64_t nanoseconds(Cycles cycle) const {
    return ticks_at(cycle, clock_hz_, 1'000'000'000);
  }
  std::string time_text(Cycles cycle) const { return microseconds_text(nanoseconds(cycle)); }

  template <typename... Values>
  void event(fmt::format_string<Values...> fields, Values&&... values) {
    fmt::memory_buffer text;
    fmt::format_to(fmt::appender(text), fields, std::forward<Values>(values)...);
    file_.write(",\n{\"pid\":1,");
    file_.write({text.data(), text.size()});
    file_.write("}");
  }

  void span(const TimeSpan& span) override {
    std::string& name = quoted_names_[span.name];
    if (name.empty()) name = json_string(span.name);
    event(R"("ph":"X","name":{},"tid":{},"ts":{},"dur":{},"args":{{"cycles":{}}})", name,
          thread_of(static_cast<std::size_t>(span.track)), time_text(span.begin),
          microseconds_text(nanoseconds(span.end) - nanoseconds(span.begin)),
          span.end - span.begin);
  }

  void instant(int track, const std::string& name, Cycles cycle) {
    if (!window().holds(cycle)) return;
    event(R"("ph":"i","name":{},"tid":{},"ts":{},"s":"t")", json_string(name), thread_of(track),
          time_text(cycle));
  }

  /// `name` is one of ours, and needs no escapes.
  void counter(std::string_view name, const char* unit, double value, Cycles cycle) {
    event(R"("ph":"C","name":"{}","ts":{},"args":{{"{}":{:.6g}}})", name, time_text(cycle), unit,
          value);
  }

  /// The mean of the hop that ends here, drawn from its beginning.
  void sample_power(Cycles cycle) {
    if (cycle < window().begin() || (sampled_at_ && cycle < *sampled_at_ + hop_cycles_)) return;
    if (sampled_at_ && !window().holds(*sampled_at_)) return;
    const Counters now = chip().counters();
    if (sampled_at_)
      counter(kPowerCounter, "mW", 1e3 * tariff_.watts(now - sampled_), *sampled_at_);
    sampled_ = now;
    sampled_at_ = cycle;
  }

  const Design& design_;
  TraceFile& file_;
  Tariff tariff_;
  std::uint64_t clock_hz_;
  Cycles hop_cycles_;
  std::uint64_t frames_done_ = 0;
  std::map<std::string, int> decisions_;
  /// By FIFO. A counter is drawn from its first value, so each gets one as the window begins.
  std::map<int, Address> levels_before_;
  std::map<std::string_view, std::string> quoted_names_;  ///< of spans
  Counters sampled_;
  std::optional<Cycles> sampled_at_;
};

}  // namespace

std::unique_ptr<Observer> make_chrome_trace(const TraceSetup& setup) {
  return std::make_unique<ChromeTrace>(setup);
}

}  // namespace earsim
