#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <chrono>
#include <nlohmann/json.hpp>

#include "sim/cli/command.hpp"
#include "sim/cli/design_options.hpp"
#include "sim/cli/result_output.hpp"
#include "sim/report/text_table.hpp"
#include "sim/sweep/report.hpp"
#include "sim/sweep/sweep.hpp"

namespace earsim {
namespace {

/// Slurm takes about a second to start a task, which is the time of some fifty short simulations.
constexpr std::size_t kPointsInAudioBatch = 200;

/// Held until the process ends, and not inherited by workers.
Descriptor lock_sweep_folder(const std::string& folder) {
  Descriptor lock(::open((folder + "/.lock").c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0666));
  if (!lock) throw_system_error(folder, "write in the folder");
  if (::lockf(lock.number(), F_TLOCK, 0) != 0 && (errno == EACCES || errno == EAGAIN)) {
    throw InputError({folder}, "another sweep is using this folder");
  }
  return lock;
}

/// The options' present values, as words that would give them again.
std::vector<std::string> words_of(const Options& options) {
  std::vector<std::string> words;
  std::vector<std::string> positionals{"--"};
  for (const Option& option : options) {
    const std::string name = option.long_name();
    const auto add = [&](const std::string& value) {
      if (value.empty()) return;
      if (!name.starts_with('-')) return positionals.push_back(value);
      words.push_back(fmt::format("{}={}", name, value));
    };
    if (const auto* text = std::get_if<std::string*>(&option.target)) add(**text);
    if (const auto* flag = std::get_if<bool*>(&option.target); flag && **flag)
      words.push_back(name);
    if (const auto* count = std::get_if<int*>(&option.target); count && **count >= option.least) {
      add(std::to_string(**count));
    }
    if (const auto* list = std::get_if<std::vector<std::string>*>(&option.target)) {
      for (const std::string& value : **list) add(value);
    }
  }
  words.append_range(positionals);
  return words;
}

class SweepCommand : public Command {
 public:
  Usage usage() override {
    design_.drop_defaults();  // for the study's
    options_ = design_.options() + study_options() + execution_options();
    return {"sweep",
            "Run many designs, and find the best trade-offs among them",
            {"earsim sweep hmm --vary firmware.mfcc=2..8:2 --corpus sounds/test -o cepstra",
             "earsim sweep --vary cfx.macs=1,2 --lowest clock,supply --audio street.wav -o macs",
             "earsim sweep --study my_study.yaml --executor slurm -o results"},
            options_};
  }

  ExitStatus execute() override {
    const auto start = std::chrono::steady_clock::now();
    const Engine engine = parse_engine(engine_);
    const bool on_slurm =
        Declaration{
            .key = "executor", .type = Declaration::Type::kChoice, .choices = {"local", "slurm"}}
            .parse(executor_, {"--executor"}) == 1;
    Plan plan(study(), folder_, cache_.empty() ? folder_ + "/cache" : cache_, engine);
    if (!slurm_task_.empty()) {
      run_slurm_task(slurm_task_, plan);
      return ExitStatus::kSuccess;
    }

    make_folder(folder_);
    const Descriptor lock = lock_sweep_folder(folder_);
    OutputFile json(folder_ + "/sweep.json");
    OutputFile csv(folder_ + "/sweep.csv");
    OutputFile page(folder_ + "/sweep.html");
    OutputFile plot(folder_ + "/sweep.svg");
    std::optional<OutputFile> json_copy;
    if (!json_path_.empty()) json_copy.emplace(json_path_);

    const Findings findings = run_sweep(
        plan, {folder_, jobs_, on_slurm ? std::optional(slurm_setup(plan)) : std::nullopt});
    const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
    const Json host{{"engine", engine_name(engine)},
                    {"executor", executor_},
                    {"simulations", findings.simulations()},
                    {"seconds", elapsed.count()}};
    const SweepReport report(plan, findings);
    report.write_json(json, host);
    report.write_csv(csv);
    page.write(report.page());
    plot.write(report.plot());
    for (OutputFile* file : {&json, &csv, &page, &plot}) file->commit();
    if (json_copy) {
      report.write_json(*json_copy, host);
      json_copy->commit();
    }
    if (!is_standard_output(json_path_)) {
      fmt::print("{}Ran {} that the cache lacked. Wrote sweep.html, .svg, .csv and .json in {}\n",
                 report.text(), counted(findings.simulations(), "simulation"), folder_);
    }
    for (const std::string& note : findings.notes()) print_remark("note", note);
    return ExitStatus::kSuccess;
  }

 private:
  Options study_options() {
    return {
        {"--study", &study_, "NAME|FILE", "A study in YAML; the other options add to it"},
        {"--vary", &axes_, "KEY=V1,V2...", "Values to try, or a range A..B, A..B:STEP or A..B:x2"},
        {"--samples", &samples_, "N", "Try N random points, not the whole grid", false, 1},
        {"--seed", &seed_, "N", "Of the samples and of training (default 1)"},
        {"--lowest", &lowest_, "KEY,...", "At each point, find the lowest passing clock or supply"},
        {"--constraint", &constraints_, "BOUND", "Such as 'power<=0.2mW' or 'accuracy>=70%'"},
        {"--objective", &objectives_, "NAME,...", "Of power, accuracy, area, memory and latency"},
        {"--audio", &audio_, "FILE", "For cycles and power (default: the corpus, or the demo)"},
        {"--corpus", &corpus_, "DIR", "For accuracy: a folder of audio for each class"},
        {"--train-corpus", &train_corpus_, "DIR", "Train the points' models on this"},
        {"--classes", &classes_, "A,B,...", "The folders of it to learn from"},
        {"--allow-training-audio", &allow_training_audio_, "",
         "Score audio even if a model was trained on it"},
    };
  }

  Options execution_options() {
    return {
        {"-o,--output", &folder_, "DIR", "For the results; the same command again resumes", true},
        {"--cache", &cache_, "DIR", "A cache to share between studies (default: in the output)"},
        {"--executor", &executor_, "local|slurm", "Where the simulations run (default local)"},
        {"--batch", &batch_, "N", "Points for each Slurm task", false, 1},
        {"--slurm-task", &slurm_task_, "FILE", "Run one batch, as each Slurm task is told to"},
        engine_option(engine_),
        jobs_option(jobs_),
        json_option(json_path_),
    };
  }

  Study study() const {
    Study study = study_.empty() ? Study() : load_study(study_);
    const DesignRequest given = design_.request();
    const auto override_with = [](const std::string& text, std::string& target) {
      if (!text.empty()) target = text;
    };
    override_with(given.firmware, study.base.firmware);
    override_with(given.platform, study.base.platform);
    if (!given.platform.empty()) study.platform_place = {"--platform"};
    override_with(given.model, study.base.model);
    override_with(given.htk_config, study.base.htk_config);
    override_with(audio_, study.audio);
    override_with(corpus_, study.corpus);
    override_with(train_corpus_, study.train_corpus);
    for (const Assignment& setting : given.settings) study.base.settings.push_back(setting);
    if (!classes_.empty()) study.classes = split_at_commas(classes_);
    if (samples_ > 0) study.samples = samples_;
    if (seed_ >= 0) study.seed = seed_;
    study.allow_training_audio = allow_training_audio_;

    for (const std::string& text : axes_) {
      const Assignment axis = parse_assignment(text, {"--vary"});
      std::vector<std::string> items = split_at_commas({axis.value});
      if (axis.key == "firmware") std::ranges::transform(items, items.begin(), own_folder_first);
      study.axes.push_back({axis.key, std::move(items), axis.place});
    }
    for (const std::string& key : split_at_commas(lowest_))
      study.lowest.push_back({key, {"--lowest"}});
    for (const std::string& text : constraints_) {
      study.constraints.emplace_back(text, Place{"--constraint"});
    }
    if (!objectives_.empty()) study.objectives.clear();
    for (const std::string& name : split_at_commas(objectives_)) {
      study.objectives.push_back(find_figure(name, {"--objective"}));
    }
    return study;
  }

  SlurmSetup slurm_setup(const Plan& plan) const {
    const Study& study = plan.study();
    if (study.audio == "-" || study.audio.starts_with("/dev/fd/") || study.audio == "/dev/stdin") {
      throw InputError({"--audio"}, "Slurm's nodes cannot read a pipe; name a file");
    }
    const std::size_t usual =
        !study.corpus.empty() ? 1 : kPointsInAudioBatch / (study.lowest.empty() ? 1 : 10);
    return {folder_ + "/slurm", words_of(options_), batch_ > 0 ? batch_ : usual,
            [](const std::string& text) { print_remark("note", text); }};
  }

  DesignOptions design_;
  Options options_;
  std::string study_, audio_, corpus_, train_corpus_;
  std::vector<std::string> classes_, axes_, lowest_, constraints_, objectives_;
  int samples_ = 0;
  int seed_ = -1;
  bool allow_training_audio_ = false;
  std::string folder_, cache_, slurm_task_, engine_, json_path_;
  std::string executor_ = "local";
  int batch_ = 0;
  int jobs_ = 1;
};

}  // namespace

std::unique_ptr<Command> make_sweep_command() { return std::make_unique<SweepCommand>(); }

}  // namespace earsim
