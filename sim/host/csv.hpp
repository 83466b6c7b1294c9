// CSV as RFC 4180 quotes it, safe to open in a spreadsheet.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace earsim {

/// A number stays a number. Other text that a spreadsheet would run as a formula ("=1+1") gets
/// the leading apostrophe that keeps it text.
std::string csv_cell(std::string_view text);
/// The cells, each through csv_cell, and a newline.
std::string csv_row(const std::vector<std::string>& cells);

}  // namespace earsim
