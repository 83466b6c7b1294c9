#include "sim/check/coverage.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "sim/check/watch/effects.hpp"
#include "sim/host/input_file.hpp"
#include "sim/host/output_file.hpp"

namespace earsim::check {
namespace {

class CoverageCounter {
 public:
  CoverageCounter(const ProgramMap& map, const Measurements& measurements)
      : map_(map), measurements_(measurements) {}

  Coverage count() {
    for (const Segment& segment : map_.image().segments) {
      if (segment.space != Space::kP) continue;
      Address address = segment.address;
      for (const std::uint32_t word : segment.words) count_instruction(address++, word);
    }
    for (const Chain& chain : map_.image().chains) {
      for (const ChainStep& step : chain.steps) {
        count_line({Space::kX, step.address}, measurements_.steps[step.address - kSharedBase],
                   coverage_.steps);
      }
    }
    for (const auto& [name, runs] : routine_runs_) {
      if (runs == 0) coverage_.routines_not_run.push_back(name);
    }
    return std::move(coverage_);
  }

 private:
  void count_instruction(Address address, cfx::InstructionWord word) {
    const Code code{Space::kP, address};
    const SourceLine* line = map_.line(code);
    if (line == nullptr || cfx::decode(word, address).empty()) return;
    const std::uint64_t runs = measurements_.executions[address];
    count_line(code, runs, coverage_.instructions);
    if (effects_of(word, address, std::nullopt, 0).condition == cfx::Condition::kAlways) return;
    const std::uint64_t taken = std::min(measurements_.taken[address], runs);
    coverage_.files[line->place.source].branches.push_back({line->place.line, taken, runs - taken});
    coverage_.branches.add(taken);
    coverage_.branches.add(runs - taken);
  }

  void count_line(Code code, std::uint64_t runs, Share& share) {
    const SourceLine* line = map_.line(code);
    if (line == nullptr) return;
    share.add(runs);
    coverage_.files[line->place.source].lines[line->place.line] += runs;
    for (const Place& call : line->expanded_from) {
      std::uint64_t& count = coverage_.files[call.source].lines[call.line];
      count = std::max(count, runs);
    }
    const std::string routine = map_.routine(code);
    if (routine.empty()) return;
    if (!routine_runs_.contains(routine)) {
      const Place& place = line->expanded_from.empty() ? line->place : line->expanded_from.back();
      coverage_.files[place.source].routines.push_back({routine, place.line, runs});
    }
    routine_runs_[routine] += runs;
  }

  const ProgramMap& map_;
  const Measurements& measurements_;
  Coverage coverage_;
  std::map<std::string, std::uint64_t> routine_runs_;
};

std::string path_on_disk(const std::string& source, const std::string& folder_for_built_ins) {
  std::filesystem::path path = source;
  if (is_built_in(source)) {
    path = std::filesystem::path(folder_for_built_ins) / source.substr(built_in_path("").size());
    make_folder(path.parent_path());
    write_file(path, read_file(source));
  }
  return std::filesystem::absolute(path).lexically_normal();
}

std::string lcov_records(const FileCoverage& file) {
  std::string text;
  Share routines;
  for (const auto& [name, line, entries] : file.routines) {
    text += fmt::format("FN:{0},{1}\nFNDA:{2},{1}\n", line, name, entries);
    routines.add(entries);
  }
  Share branches;
  for (int block = 0; const auto& [line, taken, passed] : file.branches) {
    for (int direction = 0; const std::uint64_t count : {taken, passed}) {
      text += fmt::format("BRDA:{},{},{},{}\n", line, block, direction++,
                          taken + passed == 0 ? "-" : std::to_string(count));
      branches.add(count);
    }
    ++block;
  }
  Share lines;
  for (const auto& [line, count] : file.lines) {
    text += fmt::format("DA:{},{}\n", line, count);
    lines.add(count);
  }
  return text + fmt::format("FNF:{}\nFNH:{}\nBRF:{}\nBRH:{}\nLF:{}\nLH:{}\n", routines.total,
                            routines.covered, branches.total, branches.covered, lines.total,
                            lines.covered);
}

}  // namespace

Coverage coverage_of(const ProgramMap& map, const Measurements& measurements) {
  return CoverageCounter(map, measurements).count();
}

std::string lcov_text(const Coverage& coverage, const std::string& folder_for_built_ins) {
  std::string text;
  for (const auto& [source, file] : coverage.files) {
    text += fmt::format("TN:\nSF:{}\n{}end_of_record\n", path_on_disk(source, folder_for_built_ins),
                        lcov_records(file));
  }
  return text;
}

}  // namespace earsim::check
