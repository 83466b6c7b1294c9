// The reports and traces that `run` writes besides its result.
#pragma once

#include <list>
#include <memory>
#include <optional>
#include <string>

#include "sim/cli/command.hpp"
#include "sim/cli/result_output.hpp"
#include "sim/page/close_up.hpp"
#include "sim/page/history.hpp"
#include "sim/profile/profiler.hpp"
#include "sim/trace/traces.hpp"

namespace earsim {

class RunReports {
 public:
  Options options();

  /// Opens the files, takes whatever needs a simulation of its own, and adds to `simulation` the
  /// observers for the rest.
  void prepare(const Design& design, const Image& image, AudioSource& audio,
               SimulationOptions& simulation, ResultOutput& output);
  void write(const RunResult& result);

 private:
  struct Trace {
    Trace(const std::string& path, const FrameRange& range, const char* option,
          decltype(&make_vcd_trace) make)
        : file(path), range(range), option(option), make(make) {}
    TraceFile file;
    FrameRange range;
    const char* option;
    decltype(&make_vcd_trace) make;
  };

  void open_traces(ResultOutput& output);
  void write_traces(const Design& design, const Image& image, AudioSource& audio,
                    const SimulationOptions& simulation);

  std::string html_;
  std::string profile_;
  std::string listing_;
  std::string memory_map_;
  std::string chrome_trace_;
  std::string vcd_;
  std::string instruction_trace_;
  std::string frames_;

  std::unique_ptr<OutputFile> html_file_;
  std::unique_ptr<OutputFile> profile_file_;
  std::unique_ptr<OutputFile> listing_file_;
  std::unique_ptr<OutputFile> memory_map_file_;
  std::list<Trace> traces_;
  CloseUp close_up_;
  std::optional<History> history_;
  std::optional<Profiler> profiler_;
};

}  // namespace earsim
