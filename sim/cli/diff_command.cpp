#include <nlohmann/json.hpp>

#include "sim/cli/command.hpp"
#include "sim/cli/design_options.hpp"
#include "sim/cli/result_output.hpp"
#include "sim/report/difference.hpp"

namespace earsim {
namespace {

class DiffCommand : public Command {
 public:
  Usage usage() override {
    return {
        "diff",
        "Compare two results of `run --json`: settings, then cycles and energy by function",
        {"earsim diff last_week.json today.json",
         "earsim diff main.json branch.json --fail-above power=2% --fail-above viterbi=20cycles"},
        {{"A", &before_, "", "The earlier result", true},
         {"B", &after_, "", "The later result", true},
         {"--fail-above", &limits_, "NAME=GROWTH",
          "Exit with 1 if power, cycles, cfx, hear, memory, latency or a function grew more"},
         json_option(json_)}};
  }

  ExitStatus execute() override {
    const SavedRun before = read_saved_run(before_);
    const Difference difference = compare_runs(before, read_saved_run(after_));
    std::vector<std::string> breaches;
    breaches.reserve(limits_.size());
    for (const std::string& limit : limits_) {
      breaches.push_back(breach_of(difference, parse_assignment(limit, {"--fail-above"})));
    }
    std::erase(breaches, "");
    // Firmware that faults or drops frames may well spend less.
    if (!limits_.empty() && !difference.after_failure.empty()) {
      breaches.emplace_back("the later run failed, so its figures pass no limit");
    }
    Json json = difference_json(difference);
    json["breaches"] = breaches;
    ResultOutput(json_).write(std::move(json), difference_text(difference));
    for (const std::string& breach : breaches) print_remark("failed", breach);
    return breaches.empty() ? ExitStatus::kSuccess : ExitStatus::kFirmwareFailed;
  }

 private:
  std::string before_;
  std::string after_;
  std::vector<std::string> limits_;
  std::string json_;
};

}  // namespace

std::unique_ptr<Command> make_diff_command() { return std::make_unique<DiffCommand>(); }

}  // namespace earsim
