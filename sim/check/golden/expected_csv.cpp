#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <optional>

#include "isa/text/input_error.hpp"
#include "isa/text/suggest.hpp"
#include "isa/text/text_file.hpp"
#include "isa/text/words.hpp"
#include "sim/check/golden/expected_formats.hpp"
#include "sim/config/quantity.hpp"

namespace earsim::check {
namespace {

using CsvCells = std::vector<std::string_view>;

// A column holds the probe's word of that index, or one of these.
constexpr int kFrameColumn = -1;
constexpr int kIgnoredColumn = -2;  ///< a row index, remarks, or what follows a last separator
constexpr int kUnknownColumn = -3;  ///< a word of the probe, told by its place alone

/// Without the blanks and quotes around them.
CsvCells csv_cells(std::string_view line, char separator) {
  CsvCells cells;
  bool is_quoted = false;
  for (std::size_t start = 0, at = 0; at <= line.size(); ++at) {
    if (at < line.size() && line[at] == '"') is_quoted = !is_quoted;
    if (at < line.size() && (is_quoted || line[at] != separator)) continue;
    cells.push_back(trimmed(line.substr(start, at - start), " \t\""));
    start = at + 1;
  }
  return cells;
}

/// A tab after a comma, or at the end of the line, is only padding.
char separator_of(std::string_view line) {
  if (line.contains(';')) return ';';
  const std::size_t tab = line.substr(0, line.find_last_not_of(" \t")).find('\t');
  return tab == std::string_view::npos || trimmed(line.substr(0, tab)).ends_with(',') ? ',' : '\t';
}

/// A comma inside a cell is a decimal point.
std::optional<double> cell_value(std::string_view cell) {
  std::string text(cell);
  std::ranges::replace(text, ',', '.');
  return parse_quantity(text, "");
}

/// Finite or not.
bool is_numeric(std::string_view cell) {
  const std::string word = lower_case(trimmed(cell, "+-"));
  return cell_value(cell) || word == "nan" || word == "inf";
}

/// What each cell of a row holds, as the file's first row tells.
class CsvLayout {
 public:
  CsvLayout(const CsvCells& first_row, const std::vector<std::string>& names,
            const std::string& probe, const Place& place)
      : names_(names) {
    for (const std::string_view cell : first_row) columns_.push_back(column_named(cell));
    has_header_ = is_header(first_row);
    if (!has_header_) guess_from_count(first_row);
    refuse_repeats(first_row, place);
    if (names_everything()) std::ranges::replace(columns_, kUnknownColumn, kIgnoredColumn);
    if (place_unknown_columns()) return;
    const auto unknown = std::ranges::find(columns_, kUnknownColumn);
    throw InputError(
        place, fmt::format("give the {} columns of the probe '{}', or name some of them: {}{}",
                           names.size(), probe, fmt::join(names, ", "),
                           has_header_ && unknown != columns_.end()
                               ? did_you_mean(first_row[unknown - columns_.begin()], names)
                               : ""));
  }

  const std::vector<int>& columns() const { return columns_; }
  bool has_header() const { return has_header_; }
  bool has_frame_column() const { return count(kFrameColumn) > 0; }

 private:
  std::ptrdiff_t count(int column) const { return std::ranges::count(columns_, column); }

  /// The frame and every word. Then no other column can be a misprint for one of them.
  bool names_everything() const {
    const auto is_word = [](int column) { return column >= 0; };
    return has_frame_column() && std::ranges::count_if(columns_, is_word) == std::ssize(names_);
  }

  int column_named(std::string_view cell) const {
    const std::string name = lower_case(cell);
    if (name.empty()) return kIgnoredColumn;
    if (name == "frame") return kFrameColumn;
    const auto found =
        std::ranges::find(names_, name, [](const std::string& each) { return lower_case(each); });
    return found == names_.end() ? kUnknownColumn : static_cast<int>(found - names_.begin());
  }

  /// Values with a misprint must not pass for a header: every frame would move up by one. So one
  /// with numbers must have a name that we know, or start with a row index that has none.
  bool is_header(const CsvCells& cells) const {
    const auto is_known_name = [&](std::string_view cell) {
      return column_named(cell) >= kFrameColumn && !is_numeric(cell);
    };
    return std::ranges::none_of(cells, is_numeric) || std::ranges::any_of(cells, is_known_name) ||
           (cells.front().empty() && !cells.back().empty() && cells.size() == names_.size() + 1);
  }

  void guess_from_count(const CsvCells& cells) {
    std::ranges::fill(columns_, kUnknownColumn);
    if (cells.size() > names_.size() && cells.back().empty()) columns_.back() = kIgnoredColumn;
    if (count(kUnknownColumn) == std::ssize(names_) + 1) columns_.front() = kFrameColumn;
  }

  void refuse_repeats(const CsvCells& cells, const Place& place) const {
    for (std::size_t index = 0; index < cells.size(); ++index) {
      if (columns_[index] < kFrameColumn || count(columns_[index]) == 1) continue;
      throw InputError(place, fmt::format("two columns are named '{}'; keep one", cells[index]));
    }
  }

  /// Columns without the probe's names count in order, which needs all of them, and any that is
  /// named in its place. False, with nothing changed, if that fails or no column holds values.
  bool place_unknown_columns() {
    const std::ptrdiff_t words = std::ssize(columns_) - count(kFrameColumn) - count(kIgnoredColumn);
    if (count(kUnknownColumn) == 0) return words > 0;
    std::vector<int> placed = columns_;
    for (int next = 0; int& column : placed) {
      if (column >= 0 && column != next) return false;
      if (column >= 0 || column == kUnknownColumn) column = next++;
    }
    if (words == std::ssize(names_)) columns_ = placed;
    return words == std::ssize(names_);
  }

  const std::vector<std::string>& names_;
  std::vector<int> columns_;
  bool has_header_ = false;
};

class CsvReader {
 public:
  CsvReader(Expectation& expectation, const std::vector<std::string>& names)
      : expectation_(expectation), names_(names), place_{expectation.path} {}

  void read_line(std::string_view line) {
    ++place_.line;
    if (line.starts_with('#') || trimmed(line, " ").empty()) return;
    if (!layout_ && line.starts_with("sep=")) return;  // a hint for Excel
    if (!layout_) separator_ = separator_of(line);
    const CsvCells cells = csv_cells(line, separator_);
    if (std::ranges::all_of(cells, &std::string_view::empty)) {
      // Where rows are counted, one of empty cells is a frame that matches anything.
      if (layout_ && !layout_->has_frame_column() && cells.size() == layout_->columns().size()) {
        ++frame_;
      }
      return;
    }
    if (!layout_ && layout_.emplace(cells, names_, expectation_.probe, place_).has_header()) return;
    read_row(cells, layout_->columns());
  }

 private:
  void read_row(const CsvCells& cells, const std::vector<int>& columns) {
    if (cells.size() != columns.size()) {
      throw InputError(place_, fmt::format("this row has {} cells, but the first has {}",
                                           cells.size(), columns.size()));
    }
    std::vector<double> row(names_.size(), NAN);
    for (std::size_t index = 0; index < cells.size(); ++index) {
      if (columns[index] == kFrameColumn) {
        go_to_frame(number(cells[index]));
      } else if (columns[index] != kIgnoredColumn && !cells[index].empty()) {
        row[columns[index]] = number(cells[index]);
      }
    }
    const std::uint64_t frame = frame_++;
    if (std::ranges::all_of(row, [](double value) { return std::isnan(value); })) return;
    expectation_.frames.push_back(frame);
    expectation_.values.append_range(row);
  }

  double number(std::string_view cell) const {
    const std::optional<double> value = cell_value(cell);
    if (!value) throw InputError(place_, fmt::format("'{}' is no finite number", cell));
    return *value;
  }

  void go_to_frame(double frame) {
    if (frame < static_cast<double>(frame_) || frame != std::floor(frame) || frame > 0x1p53) {
      throw InputError(place_, fmt::format("the frame is {}; frames are whole numbers that rise, "
                                           "so it must be {} or more",
                                           frame, frame_));
    }
    frame_ = static_cast<std::uint64_t>(frame);
  }

  Expectation& expectation_;
  const std::vector<std::string>& names_;
  Place place_;
  char separator_ = ',';
  std::optional<CsvLayout> layout_;
  std::uint64_t frame_ = 0;  ///< of the next row, unless that gives a later one
};

}  // namespace

void read_expected_csv(std::string_view text, const std::vector<std::string>& columns,
                       Expectation& expectation) {
  CsvReader reader(expectation, columns);
  for (const std::string_view line : split_lines(text)) reader.read_line(line);
}

}  // namespace earsim::check
