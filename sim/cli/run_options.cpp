#include "sim/cli/run_options.hpp"

#include "sim/cli/result_output.hpp"
#include "sim/run/control_file.hpp"

namespace earsim {

Options RunOptions::options() {
  return design.options() +
         Options{{"--audio", &audio, "FILE", "The input; - is standard input (default: the demo)"},
                 {"--feedback", &feedback, "FILE",
                  "The impulse response from the output back to the microphones"},
                 {"--events", &events, "FILE",
                  "Timed uses of the volume control and the program button"},
                 engine_option(engine),
                 json_option(json)};
}

void RunOptions::add_wearer(const Design& resolved, SimulationOptions& simulation) const {
  if (!feedback.empty()) simulation.feedback.emplace(feedback, resolved);
  if (!events.empty())
    simulation.controls = read_control_file(events, resolved.framing.sample_rate);
}

ExitStatus conclude_run(const Outcome& outcome) {
  for (const std::string& note : outcome.audio.notes()) print_remark("note", note);
  for (const std::string& warning : outcome.warnings) print_remark("warning", warning);
  if (!outcome.failed()) return ExitStatus::kSuccess;
  print_remark("failed", outcome.failure);
  return ExitStatus::kFirmwareFailed;
}

}  // namespace earsim
