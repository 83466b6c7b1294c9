// The profile, the listing and the memory map, as text, CSV and JSON.
#pragma once

#include <string>

#include "sim/profile/profiler.hpp"
#include "sim/report/text_table.hpp"

namespace earsim {

/// Calls, and self and inclusive cycles.
TextTable calls_table(const RunResult& result, const Profile& profile);
TextTable dearest_lines_table(const RunResult& result, const Profile& profile);
/// Stalls by cause, and the cycles of the busiest frame.
TextTable stalls_table(const RunResult& result);
std::string stalls_title(const RunResult& result);
TextTable memory_map_table(const Image& image);

// The contents of a file: CSV if `path` ends in .csv, JSON if in .json, and otherwise text.
std::string profile_file(const RunResult& result, const Profile& profile, const std::string& path);
std::string listing_file(const RunResult& result, const Profile& profile, const std::string& path);
std::string memory_map_file(const Image& image, const std::string& path);

}  // namespace earsim
