#include <fmt/core.h>

#include <cmath>
#include <nlohmann/json.hpp>
#include <optional>

#include "isa/assembler/assembler.hpp"
#include "sim/audio/stress.hpp"
#include "sim/check/report/report.hpp"
#include "sim/cli/command.hpp"
#include "sim/cli/jitter_options.hpp"
#include "sim/cli/result_output.hpp"
#include "sim/cli/run_options.hpp"
#include "sim/config/quantity.hpp"
#include "sim/eval/corpus.hpp"
#include "sim/run/probe_files.hpp"

namespace earsim {
namespace {

class CheckCommand : public Command {
 public:
  Usage usage() override {
    const Options shared = without(run_.options(), "--audio");
    return {"check",
            "Run firmware with every check on, and report each fault at its source line",
            {"earsim check my_firmware --audio street.wav --stress",
             "earsim check hmm --corpus recordings --junit check.xml --lcov check.info",
             "earsim check hmm --audio a.wav --expect features=a.htk --tolerance 0.05",
             "earsim check my_firmware --ranges --jitter 7"},
            shared + jitter_.options() +
                Options{
                    {"--audio", &audio_, "FILE",
                     "An input, or stress:NAME; repeatable (default: the demo)"},
                    {"--corpus", &corpus_, "DIR", "Every recording in the class folders of DIR"},
                    {"--stress", &stress_, "", "The built-in stress signals as well"},
                    {"--expect", &expect_, "PROBE=FILE", "Expected values, as CSV or HTK features"},
                    {"--tolerance", &tolerances_, "[PROBE=]X",
                     "The difference that --expect allows (default: half a step of the format)"},
                    {"--ranges", &ranges_, "", "Show each symbol's range and each stage's error"},
                    {"--junit", &junit_, "FILE", "Write the findings as JUnit XML"},
                    {"--lcov", &lcov_, "FILE", "Write line and branch coverage for genhtml"},
                    jobs_option(request_.jobs),
                }};
  }

  ExitStatus execute() override {
    // Every input is read before any output is opened, so that no output can replace an input.
    request_.simulation.engine = parse_engine(run_.engine);
    const Design design = run_.design.resolve_to_run();
    const Image image = assemble(assembly_input(design));
    choose_audio(design);
    read_expectations(design, image);
    request_.measures_stages = ranges_ || !run_.json.empty();
    request_.simulation.jitter = jitter_.jitter();
    run_.add_wearer(design, request_.simulation);
    ResultOutput output(run_.json, request_.simulation.engine);
    const auto junit = output.open(junit_);
    const auto lcov = output.open(lcov_);

    const check::ProgramMap map(image);
    const check::CheckResult result = check::check_firmware(design, map, request_);
    const check::Report report{request_, result, summarise(design, image, result.outcomes.front()),
                               check::coverage_of(map, result.measurements),
                               check::ranges_of(map, result.measurements)};

    if (junit) junit->commit(check::junit_xml(report));
    const std::string sources = (is_standard_output(lcov_) ? "lcov" : lcov_) + ".sources";
    if (lcov) lcov->commit(check::lcov_text(report.coverage, sources));
    output.write(check::check_json(report),
                 (ranges_ ? check::ranges_text(report) : "") + check::check_text(report));
    print_audio_remarks(result.outcomes);
    return result.verdicts.findings.empty() ? ExitStatus::kSuccess : ExitStatus::kFirmwareFailed;
  }

 private:
  static void print_audio_remarks(const std::vector<Outcome>& outcomes) {
    for (const Outcome& outcome : outcomes) {
      const bool alone = outcomes.size() == 1;
      if (!alone && !outcome.audio.truncated) continue;
      for (const std::string& note : outcome.audio.notes()) {
        print_remark("note", alone ? note : outcome.audio.path + ": " + note);
      }
      for (const std::string& warning : outcome.warnings) print_remark("warning", warning);
    }
  }

  void choose_audio(const Design& design) {
    std::vector<std::string>& audio = request_.audio = audio_;
    if (!corpus_.empty()) {
      const Corpus corpus = list_corpus(corpus_, corpus_classes(corpus_));
      for (const Clip& clip : corpus.clips) audio.push_back(clip.path);
      for (const std::string& note : corpus.notes) print_remark("note", note);
    }
    if (audio.empty()) audio.emplace_back(kDemoAudioPath);
    for (const std::string& path : audio) open_audio(path, audio_request(design));
    if (stress_) audio.append_range(stress_signal_names());
  }

  void read_expectations(const Design& design, const Image& image) {
    if (!expect_.empty() && request_.audio.size() > 1) {
      throw InputError({"--expect"}, "expected values belong to one recording; give one --audio");
    }
    for (const std::string& text : expect_) {
      const auto [probe, path, place] = parse_assignment(text, {"--expect"});
      if (path.empty()) throw InputError(place, "give a file after the '='");
      const Mark& mark = find_probe(image, probe, place);
      check::Expectation expected{probe, path, to_real(1, mark.fraction_bits + 1)};
      check::read_expected_values(
          expected, design.firmware.probe_columns(probe, mark.words, design.settings));
      request_.expectations.push_back(std::move(expected));
    }
    // One for a single probe overrides one for all, whatever their order.
    std::stable_partition(tolerances_.begin(), tolerances_.end(),
                          [](auto& text) { return !text.contains('='); });
    for (const std::string& text : tolerances_) set_tolerance(text);
  }

  void set_tolerance(const std::string& text) {
    const Place place{"--tolerance"};
    const Assignment given =
        text.contains('=') ? parse_assignment(text, place) : Assignment{"", text};
    const std::optional<double> tolerance = parse_quantity(given.value, "");
    if (!tolerance || *tolerance < 0) {
      throw InputError(place, fmt::format("'{}' is no number of 0 or more", given.value));
    }
    bool applies = false;
    for (check::Expectation& expected : request_.expectations) {
      if (!given.key.empty() && given.key != expected.probe) continue;
      expected.tolerance = *tolerance;
      applies = true;
    }
    if (!applies) throw InputError(place, fmt::format("'{}' applies to no --expect", text));
  }

  RunOptions run_;
  check::CheckRequest request_;
  std::vector<std::string> audio_;
  std::string corpus_;
  bool stress_ = false;
  std::vector<std::string> expect_;
  std::vector<std::string> tolerances_;
  JitterOptions jitter_;
  bool ranges_ = false;
  std::string junit_;
  std::string lcov_;
};

}  // namespace

std::unique_ptr<Command> make_check_command() { return std::make_unique<CheckCommand>(); }

}  // namespace earsim
