#include "support/firmware_run.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>
#include <stdexcept>

#include "models/chip.hpp"
#include "sim/config/chip_settings.hpp"
#include "sim/host/workers.hpp"

namespace earsim::test {
namespace {

/// Plays the samples, and writes what happens as lines of "KIND NAME VALUE".
class MarkRecorder : public AudioPort, public Observer {
 public:
  MarkRecorder(const Image& image, host::Samples samples) : image_(image), samples_(samples) {}

  std::size_t capture(std::span<Word24> words) override {
    const std::size_t count = std::min(words.size(), samples_.size());
    std::copy_n(samples_.begin(), count, words.begin());
    samples_ = samples_.subspan(count);
    return count;
  }

  unsigned interests() const override { return kMarks; }
  void start(Chip& chip) override { chip_ = &chip; }

  void mark(const Mark& mark, Cycles) override {
    const auto word = [&](Address index) {
      return wrap_word(chip_->peek(mark.data_space, mark.data_address + index).value_or(0));
    };
    if (mark.kind == Mark::Kind::kFrameDone) note("count", "frames", 1);
    if (mark.kind == Mark::Kind::kDecision && mark.name.empty()) note("decision", "-", word(0));
    for (Address index = 0; mark.kind == Mark::Kind::kProbe && index < mark.words; ++index) {
      note("probe", mark.name, to_real(word(index), mark.fraction_bits));
    }
  }

  void finish() override {
    if (const std::optional<Fault>& fault = chip_->fault()) fault_ = fault->cause;
    const Counters counters = chip_->counters();
    note("count", "overruns", counters.system.overruns);
    note("count", "saturations",
         counters.system.saturations + counters.system.overflows +
             counters.hear_total().saturations);
    for (std::size_t row = 0; const std::string& name : cfx_rows(image_)) {
      note("cycles", name, counters.cfx[row++].cycles);
    }
    for (std::size_t row = 0; const std::string& name : hear_rows(image_)) {
      note("cycles", name, counters.hear[row++].cycles);
    }
  }

  const std::string& lines() const {
    if (!fault_.empty()) throw std::runtime_error(fault_);
    return lines_;
  }

 private:
  void note(std::string_view kind, std::string_view name, double value) {
    lines_ += fmt::format("{} {} {}\n", kind, name, value);
  }

  const Image& image_;
  host::Samples samples_;
  Chip* chip_ = nullptr;
  std::string lines_;
  std::string fault_;
};

template <typename Value>
std::string first_difference(const std::string& name, std::size_t width,
                             const std::vector<Value>& found, const std::vector<Value>& expected) {
  const auto [ours, theirs] = std::ranges::mismatch(found, expected);
  if (ours == found.end() || theirs == expected.end()) {
    if (found.size() == expected.size()) return "";
    return fmt::format("{} has {} values, not {}; ", name, found.size(), expected.size());
  }
  const std::size_t index = ours - found.begin();
  return fmt::format("{}[{}] of frame {} is {}, not {}; ", name, index % width, index / width,
                     *ours, *theirs);
}

}  // namespace

DesignRequest request_for(const std::string& firmware, const std::vector<std::string>& settings) {
  DesignRequest request{.firmware = firmware};
  for (const std::string& text : settings) {
    request.settings.push_back(parse_assignment(text, {"--set"}));
  }
  return request;
}

FirmwareRun run_firmware(const Design& design, host::Samples samples) {
  const Image image = assemble(assembly_input(design));
  std::istringstream lines(in_worker([&] {
    MarkRecorder recorder(image, samples);
    run_chip(chip_config(design.settings), image,
             {.engine = jit_available() ? Engine::kJit : Engine::kInterpreter,
              .audio = &recorder,
              .sample_rate = static_cast<std::uint32_t>(design.framing.sample_rate),
              .observers = {&recorder}});
    return recorder.lines();
  }));
  FirmwareRun run;
  std::map<std::string, std::size_t> counts;
  double value = 0;
  for (std::string kind, name; lines >> kind >> name >> value;) {
    if (kind == "probe") run.probes[name].push_back(value);
    if (kind == "decision") run.decisions.push_back(static_cast<int>(value));
    if (kind == "cycles") run.cycles[name] += value;
    if (kind == "count") counts[name] += static_cast<std::size_t>(value);
  }
  run.frames_done = counts["frames"];
  run.saturations = counts["saturations"];
  run.overruns = counts["overruns"];
  return run;
}

std::string difference_from_reference(const FirmwareRun& run, const Design& design,
                                      host::Samples samples) {
  const std::optional<host::Reference> reference = design.model->reference(
      samples, firmware_parameters(design.settings), host::Arithmetic::kFixed);
  if (!reference || reference->decisions.empty()) return "there is nothing to compare with";
  std::string differences;
  for (const host::ProbeValues& probe : reference->probes) {
    const auto found = run.probes.find(probe.name);
    differences += found == run.probes.end()
                       ? probe.name + " was never sampled; "
                       : first_difference(probe.name, probe.width, found->second, probe.values);
  }
  return differences + first_difference("decision", 1, run.decisions, reference->decisions);
}

}  // namespace earsim::test
