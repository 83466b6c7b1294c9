// Aligned columns for the terminal, and the same table as Markdown or HTML.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "sim/html/markup.hpp"

namespace earsim {

class TextTable {
 public:
  /// `alignment` has a letter for each column: l for left, r for right.
  TextTable(std::string_view alignment, std::vector<std::string> header = {});

  /// Missing cells are empty.
  void add(std::vector<std::string> cells);
  /// A line above the next row.
  void add_rule();

  /// Every line is indented by two spaces and ends in a newline.
  std::string text() const;
  std::string markdown() const;
  Markup html() const;

 private:
  std::string alignment_;
  std::vector<std::string> header_;
  std::vector<std::vector<std::string>> rows_;  ///< a rule has no cells
};

/// Rounded, with commas between thousands: "10,240".
std::string grouped(double value);
/// A fraction as "15.9%".
std::string percent(double fraction, int decimals = 1);
/// The same with its sign: "+1.5%".
std::string signed_percent(double fraction, int decimals = 1);
/// "1 frame", "4,999 frames".
std::string counted(std::uint64_t count, std::string_view noun);
/// "a, b, c and 2 more".
std::string first_few(const std::vector<std::string>& names);

}  // namespace earsim
