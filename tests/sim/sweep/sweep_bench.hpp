#pragma once

#include <fmt/format.h>

#include <filesystem>
#include <nlohmann/json.hpp>

#include "sim/audio/source.hpp"
#include "sim/audio/writer.hpp"
#include "support/catch.hpp"
#include "support/files.hpp"

namespace earsim::test {

using nlohmann::json;

/// A folder with half a second of the demo, in which shell lines find the program as `earsim`.
class SweepBench {
 public:
  SweepBench() { save_demo("a.wav", 0); }

  void save_demo(const std::string& name, double start_seconds, double seconds = 0.5) const {
    static const Recording demo = read_recording(kDemoAudioPath, {});
    AudioWriter writer(folder.write(name, ""), 16000, 1);
    writer.write(std::span(demo.words).subspan(start_seconds * 16000, seconds * 16000));
    writer.commit();
  }

  ProcessResult shell(const std::string& lines) const {
    const std::string programs = std::filesystem::path(earsim_path()).parent_path();
    return run_process({"bash", "-c",
                        fmt::format("cd {} || exit; PATH={}:$PATH\n{}", shell_line({folder.path()}),
                                    shell_line({programs}), lines)});
  }

  json sweep(const std::string& arguments) const {
    const ProcessResult result = shell("earsim sweep --json - " + arguments);
    INFO(result.errors);
    REQUIRE(result.status == 0);
    return json::parse(result.output);
  }

  /// What the point's own command gives, without what varies.
  json rerun(const json& point) const {
    json result = json::parse(shell(point["command"].get<std::string>() + " --json -").output);
    result.erase("host");
    return result;
  }

  TemporaryFolder folder;
};

inline std::vector<json> column(const json& sweep, const char* key) {
  std::vector<json> values;
  for (const json& point : sweep["points"]) values.push_back(point[key]);
  return values;
}

inline int simulations(const json& sweep) { return sweep["host"]["simulations"]; }

}  // namespace earsim::test
