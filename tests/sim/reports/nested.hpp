// A small firmware with known cycles, under names that would do harm if they were not kept as text.
#pragma once

#include "support/signals.hpp"

namespace earsim::test {

inline constexpr const char* kHostileLabel = "<script>document.title='run'</script>";

struct NestedFirmware {
  explicit NestedFirmware(const std::string& framing = "hop: 64\n") {
    folder.write("<b>/=1+1.asm", read_file(project_path("tests/sim/reports/nested.asm")));
    folder.write("<b>/firmware.yaml",
                 "format: 1\nsources: [=1+1.asm]\nsample_rate: 16 kHz\n" + framing +
                     "classes: [\"" + kHostileLabel + "\"]\n" +
                     "parameters: {sleeps: {type: boolean, default: true, description: Or spins}}");
  }

  /// The arguments that run it, and then `more`.
  std::vector<std::string> run(const std::vector<std::string>& more = {}) const {
    std::vector<std::string> arguments{"run", folder.path("<b>"), "--audio", audio};
    arguments.append_range(more);
    return arguments;
  }

  TemporaryFolder folder;
  std::string audio = write_signal(folder, "<img src=x>.wav", 0.4, noise_signal(1));
};

/// What the program prints, if it succeeds.
inline std::string output_of(const std::vector<std::string>& arguments) {
  const ProcessResult result = run_earsim(arguments);
  INFO(result.errors);
  REQUIRE(result.status == 0);
  return result.output;
}

inline const nlohmann::json& named(const nlohmann::json& list, std::string_view name) {
  for (const nlohmann::json& item : list) {
    if (item["name"].get<std::string>() == name) return item;
  }
  throw std::runtime_error("nothing is named " + std::string(name));
}

inline double sum_of(const nlohmann::json& list, const char* key) {
  double sum = 0;
  for (const nlohmann::json& item : list) sum += item[key].get<double>();
  return sum;
}

}  // namespace earsim::test
