// Where a command's result goes: text to the terminal, JSON to --json, remarks to standard error.
#pragma once

#include <chrono>
#include <memory>
#include <string>
#include <string_view>

#include "sim/host/output_file.hpp"
#include "sim/report/json.hpp"
#include "sim/run/simulate.hpp"

namespace earsim {

class ResultOutput {
 public:
  /// Make it before the long work, so that a bad path is refused at once. "" means no JSON.
  explicit ResultOutput(const std::string& json_path = "", Engine engine = default_engine());

  /// Adds "host" to the JSON. The text is left out if any output goes to standard output.
  void write(Json json, const std::string& text);
  /// The same, for a command that has no JSON.
  void print(const std::string& text) const;
  /// Opens another output of the command; null if `path` is empty.
  std::unique_ptr<OutputFile> open(const std::string& path);
  /// Tells of an output that something else opens.
  void share_with(const std::string& path);

 private:
  Engine engine_;
  bool standard_output_taken_ = false;
  std::unique_ptr<OutputFile> json_file_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

/// "kind: text" on standard error, after all that was printed so far.
void print_remark(std::string_view kind, const std::string& text);

}  // namespace earsim
