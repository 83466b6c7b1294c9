#include <fmt/format.h>

#include <map>
#include <nlohmann/json.hpp>

#include "sim/bound/bound.hpp"
#include "sim/bound/stopwatch.hpp"
#include "sim/cli/command.hpp"
#include "sim/cli/result_output.hpp"
#include "sim/cli/run_options.hpp"
#include "sim/config/chip_settings.hpp"
#include "sim/report/text_table.hpp"

namespace earsim {
namespace {

using bound::Bound;
using bound::Observed;

std::vector<std::string> bound_row(const Bound& bound, const Observed& seen) {
  const auto worst = static_cast<double>(seen.worst);
  const bool comparable = bound.cycles && seen.worst > 0;
  const auto cycles = static_cast<double>(bound.cycles.value_or(0));
  return {bound.is_chain ? "HEAR" : "CFX",
          bound.name,
          bound.cycles ? grouped(cycles) : "none",
          bound.cycles ? grouped(static_cast<double>(bound.without_conflicts)) : "",
          seen.runs > 0 ? grouped(worst) : "",
          grouped(static_cast<double>(seen.runs)),
          comparable ? percent(cycles / worst - 1) : ""};
}

std::string bounds_text(const Design& design, const std::vector<Bound>& bounds,
                        const std::vector<Observed>& observed) {
  TextTable table("llrrrrr", {"core", "function or chain", "bound", "if no conflicts", "worst seen",
                              "runs", "bound over seen"});
  std::map<std::string, std::vector<std::string>> obstacles;
  for (std::size_t i = 0; i < bounds.size(); ++i) {
    if (i > 0 && bounds[i].is_chain != bounds[i - 1].is_chain) table.add_rule();
    table.add(bound_row(bounds[i], observed[i]));
    if (!bounds[i].cycles) obstacles[bounds[i].obstacle].push_back(bounds[i].name);
  }
  std::string text = fmt::format("Cycles for one call of each function and chain of {}\n{}",
                                 design.firmware.name(), table.text());
  for (const auto& [obstacle, names] : obstacles) {
    text += fmt::format("\nNo bound for {}:\n  {}\n", fmt::join(names, ", "), obstacle);
  }
  return text;
}

Json bounds_json(const std::vector<Bound>& bounds, const std::vector<Observed>& observed) {
  Json rows = Json::array();
  for (std::size_t i = 0; i < bounds.size(); ++i) {
    const Bound& bound = bounds[i];
    rows.push_back({{"name", bound.name},
                    {"core", bound.is_chain ? "hear" : "cfx"},
                    {"bound", bound.cycles ? Json(*bound.cycles) : Json()},
                    {"without_conflicts", bound.cycles ? Json(bound.without_conflicts) : Json()},
                    {"obstacle", bound.cycles ? Json() : Json(bound.obstacle)},
                    {"worst_seen", observed[i].runs > 0 ? Json(observed[i].worst) : Json()},
                    {"runs", observed[i].runs}});
  }
  return {{"schema", kJsonSchema}, {"bounds", rows}};
}

class BoundCommand : public Command {
 public:
  Usage usage() override {
    // Only the interpreter can be watched at every instruction.
    const Options options = without(run_.options(), "--engine");
    return {"bound",
            "Bound the cycles of each function and chain for any input, beside the worst seen",
            {"earsim bound hmm", "earsim bound my_firmware --audio street.wav --json -"},
            options};
  }

  ExitStatus execute() override {
    const Design design = run_.design.resolve_to_run();
    const Image image = assemble(assembly_input(design));
    const std::unique_ptr<AudioSource> audio = open_audio(run_.audio, audio_request(design));
    bound::Stopwatch stopwatch(image);
    SimulationOptions simulation{.engine = Engine::kInterpreter, .observers = {&stopwatch}};
    run_.add_wearer(design, simulation);
    ResultOutput output(run_.json, simulation.engine);

    const std::vector<Bound> bounds = bound::find_bounds(chip_config(design.settings), image);
    const Outcome outcome = simulate(design, image, *audio, simulation);
    const std::vector<Observed>& observed = stopwatch.observed();
    output.write(bounds_json(bounds, observed), bounds_text(design, bounds, observed));

    ExitStatus status = conclude_run(outcome);
    for (std::size_t i = 0; i < bounds.size(); ++i) {
      if (observed[i].worst <= bounds[i].cycles.value_or(observed[i].worst)) continue;
      print_remark("failed", fmt::format("'{}' took longer than its bound: a .bound is too small, "
                                         "or `earsim check` has a finding",
                                         bounds[i].name));
      status = ExitStatus::kFirmwareFailed;
    }
    return status;
  }

 private:
  RunOptions run_;
};

}  // namespace

std::unique_ptr<Command> make_bound_command() { return std::make_unique<BoundCommand>(); }

}  // namespace earsim
