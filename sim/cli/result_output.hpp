// Where a command's result goes: text to the terminal, JSON to --json, remarks to standard error.
#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

#include "sim/host/output_file.hpp"
#include "sim/report/json.hpp"
#include "sim/run/simulate.hpp"

namespace earsim {

class ResultOutput {
 public:
  /// Make it before the long work, so that a bad path is refused at once. "" means no JSON.
  ResultOutput(const std::string& json_path, Engine engine);

  /// Adds "host" to the JSON. The text is left out if any output goes to standard output.
  void write(Json json, const std::string& text);
  /// Tells of another output of the command.
  void share_with(const std::string& path);

 private:
  std::optional<OutputFile> json_file_;
  Engine engine_;
  bool standard_output_taken_ = false;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

/// "kind: text" on standard error, after all that was printed so far.
void print_remark(std::string_view kind, const std::string& text);

}  // namespace earsim
