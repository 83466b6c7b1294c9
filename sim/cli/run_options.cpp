#include "sim/cli/run_options.hpp"

#include "sim/cli/result_output.hpp"

namespace earsim {

Options RunOptions::options() {
  return design.options() +
         Options{{"--audio", &audio, "FILE", "The input; - is standard input (default: the demo)"},
                 engine_option(engine),
                 json_option(json)};
}

ExitStatus conclude_run(const Outcome& outcome) {
  for (const std::string& note : outcome.audio.notes()) print_remark("note", note);
  for (const std::string& warning : outcome.warnings) print_remark("warning", warning);
  if (!outcome.failed()) return ExitStatus::kSuccess;
  print_remark("failed", outcome.failure);
  return ExitStatus::kFirmwareFailed;
}

}  // namespace earsim
