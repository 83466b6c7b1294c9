#include <functional>
#include <nlohmann/json.hpp>
#include <optional>

#include "isa/assembler/assembler.hpp"
#include "sim/audio/writer.hpp"
#include "sim/cli/command.hpp"
#include "sim/cli/result_output.hpp"
#include "sim/cli/run_options.hpp"
#include "sim/cli/run_reports.hpp"
#include "sim/report/evaluation_report.hpp"
#include "sim/report/run_report.hpp"
#include "sim/report/text_table.hpp"
#include "sim/run/audio_taps.hpp"
#include "sim/run/probe_files.hpp"

namespace earsim {
namespace {

class RunCommand : public Command {
 public:
  Usage usage() override {
    return {"run",
            "Run firmware on a recording, and report its decisions, cycles and power",
            {"earsim run hmm --audio street.wav",
             "earsim run --set clock=1.28MHz --set firmware.mfcc=2 --json -",
             "earsim run hmm --audio street.wav --probe features=features.csv",
             "earsim run hmm --html report.html --trace trace.json --frames 100..110",
             "earsim run fir --audio speech.wav --audio-out filtered.wav"},
            run_.options() +
                Options{
                    {"--probe", &probes_, "NAME=FILE", "Write a probe's samples as CSV"},
                    {"--audio-out", &audio_out_, "FILE", "Write the chip's output as audio"},
                    {"--labels", &labels_, "FILE", "Score against HTK or Audacity labels"},
                    {"--labels-out", &labels_out_, "FILE",
                     "Write the decisions as labels: HTK's for .lab, else Audacity's"},
                } +
                reports_.options()};
  }

  ExitStatus execute() override {
    // Every input is read before any output is opened, so that no output can replace an input.
    SimulationOptions simulation{.engine = parse_engine(run_.engine), .judge_audio = true};
    const Design design = run_.design.resolve_to_run();
    const Image image = assemble(assembly_input(design));
    const std::unique_ptr<AudioSource> audio = open_audio(run_.audio, audio_request(design));
    run_.add_wearer(design, simulation);
    const std::vector<LabelledSpan> truth = true_labels(design);

    ResultOutput output(run_.json, simulation.engine);
    ProbeFiles probes(design, image);
    open_files(design, probes, output, simulation);
    reports_.prepare(design, image, *audio, simulation, output);

    const Outcome outcome = [&] {
      ProgressTap shown(*audio, "simulating");
      return simulate(design, image, shown, simulation);
    }();
    const RunResult result = summarise(design, image, outcome);

    probes.commit();
    commit_files(result);
    reports_.write(result);
    report(result, truth, output);
    return conclude_run(outcome);
  }

 private:
  std::vector<LabelledSpan> true_labels(const Design& design) const {
    if (labels_.empty()) return {};
    std::vector<LabelledSpan> truth = read_label_file(labels_);
    const std::vector<std::string> others = drop_other_labels(truth, design.labels, labels_);
    if (!others.empty()) {
      print_remark("note", "not scored, as the firmware lacks them: " + first_few(others));
    }
    return truth;
  }

  void open_files(const Design& design, ProbeFiles& probes, ResultOutput& output,
                  SimulationOptions& simulation) {
    for (const std::string& text : probes_) {
      const Assignment probe = parse_assignment(text, {"--probe"});
      output.share_with(probe.value);
      probes.add(probe);
      simulation.probes.push_back(probe.key);
      simulation.on_probe = std::bind_front(&ProbeFiles::record, &probes);
    }
    if (!audio_out_.empty()) {
      output.share_with(audio_out_);
      audio_writer_.emplace(audio_out_, design.framing.sample_rate, 1);
      simulation.on_output = std::bind_front(&AudioWriter::write, &*audio_writer_);
    }
    label_file_ = output.open(labels_out_);
  }

  void commit_files(const RunResult& result) {
    if (audio_writer_) audio_writer_->commit();
    if (label_file_) label_file_->commit(label_file_text(result.segments, labels_out_));
  }

  void report(const RunResult& result, const std::vector<LabelledSpan>& truth,
              ResultOutput& output) const {
    Json json = run_json(result);
    std::string text = run_text(result);
    if (!truth.empty()) {
      const StreamScore score = score_stream(
          result.segments, labels_within(truth, result.outcome.audio.seconds(), labels_),
          result.design.labels);
      json["labels"] = stream_score_json(score);
      text += '\n' + stream_score_text(score);
    }
    output.write(std::move(json), text);
  }

  RunOptions run_;
  RunReports reports_;
  std::vector<std::string> probes_;
  std::string audio_out_;
  std::string labels_;
  std::string labels_out_;
  std::optional<AudioWriter> audio_writer_;
  std::unique_ptr<OutputFile> label_file_;
};

}  // namespace

std::unique_ptr<Command> make_run_command() { return std::make_unique<RunCommand>(); }

}  // namespace earsim
