#include <fmt/format.h>

#include <filesystem>
#include <nlohmann/json.hpp>

#include "sim/cli/command.hpp"
#include "sim/cli/design_options.hpp"
#include "sim/cli/result_output.hpp"
#include "sim/reproduce/accuracy_study.hpp"
#include "sim/reproduce/sections.hpp"

namespace earsim {
namespace {

class ReproduceCommand : public Command {
 public:
  Usage usage() override {
    return {
        "reproduce",
        "Reproduce the tables and figures of Dong et al. and Freeman et al.",
        {"earsim reproduce",
         "earsim reproduce --train-corpus sounds/train --corpus sounds/test -o papers"},
        {
            {"--train-corpus", &study_.train_corpus, "DIR", "Measure accuracy, training on this"},
            {"--corpus", &study_.corpus, "DIR", "and scoring on this"},
            {"--runs", &study_.most_runs, "N", "The most runs behind a mean (default 50)", false,
             1},
            {"-o,--output", &folder_, "DIR", "For tables and plots (default reproduction)"},
            jobs_option(study_.jobs),
            json_option(json_path_),
        }};
  }

  ExitStatus execute() override {
    const bool measures = !study_.corpus.empty();
    if (measures == study_.train_corpus.empty()) {
      throw InputError({"earsim"}, "give both --train-corpus and --corpus, or neither");
    }
    if (measures) check_study_corpora(study_);
    make_folder(folder_);
    ResultOutput output(json_path_);
    study_.progress = [](const std::string& step) { print_remark("measuring", step); };
    const Json accuracy = measures ? measure_accuracy(study_) : stored_accuracy();
    if (measures) write_file(path_of("accuracy.json"), json_text(accuracy));
    const Json costs = measure_costs(kDemoAudioPath, study_.jobs);

    PaperSections sections = dong_cost_sections(costs);
    sections.push_back(cost_comparison(costs));
    for (PaperSection& section : accuracy_sections(accuracy))
      sections.push_back(std::move(section));
    const std::string basis = basis_text(measures, accuracy);
    write_folder(basis, sections);
    output.write({{"schema", kJsonSchema},
                  {"costs", costs},
                  {"accuracy_is_stored", !measures},
                  {"accuracy", accuracy}},
                 fmt::format("{}{}\nThe tables and plots are in {}\n", basis,
                             sections_text(sections), path_of("report.md")));
    return ExitStatus::kSuccess;
  }

 private:
  std::string path_of(const std::string& name) const {
    return (std::filesystem::path(folder_) / name).string();
  }

  static std::string basis_text(bool measured, const Json& accuracy) {
    std::string text = "Cycles, memory and power are simulated now, on the synthetic demo.\n";
    if (measured) return text + "Accuracy is measured now, on the given corpora.\n";
    text += "Accuracy is STORED: it was measured earlier, and is kept with the default models.\n";
    const std::vector<std::string> changed = models_changed_since(accuracy);
    if (!changed.empty()) text += "These models have changed since: " + first_few(changed) + ".\n";
    return text;
  }

  void write_folder(const std::string& basis, const PaperSections& sections) const {
    for (const PaperSection& section : sections) {
      if (section.plot_file.empty()) continue;
      write_file(path_of(section.plot_file), svg_file_text(plot_svg(section.plot)));
    }
    write_file(path_of("report.md"), fmt::format("# The two papers, reproduced\n\n{}{}", basis,
                                                 sections_markdown(sections, true)));
  }

  StudyOptions study_;
  std::string folder_ = "reproduction";
  std::string json_path_;
};

}  // namespace

std::unique_ptr<Command> make_reproduce_command() { return std::make_unique<ReproduceCommand>(); }

}  // namespace earsim
