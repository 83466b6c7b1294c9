#include "sim/check/golden/expected.hpp"

#include <endian.h>
#include <fmt/format.h>
#include <strings.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <functional>
#include <optional>

#include "isa/text/suggest.hpp"
#include "isa/text/text_file.hpp"
#include "isa/text/unicode.hpp"
#include "sim/config/quantity.hpp"
#include "sim/host/input_file.hpp"

namespace earsim::check {
namespace {

// An HTK parameter file is big-endian: a header, then a vector for each frame.
constexpr std::size_t kHtkHeaderBytes = 12;
constexpr std::uint16_t kHtkCompressed = 02000;
constexpr std::uint16_t kHtkChecksummed = 010000;
/// A compressed file starts with a scale and an offset for each element, counted as four frames.
constexpr std::size_t kHtkCompressionFrames = 4;

class HtkFile {
 public:
  explicit HtkFile(std::string_view bytes) : bytes_(bytes) {}

  void read(Expectation& expectation, std::size_t width) const {
    const Place place{expectation.path};
    if (bytes_.size() < kHtkHeaderBytes) throw InputError(place, "this is neither CSV nor HTK's");
    const std::size_t rows = long_at(0);
    const std::size_t row_bytes = short_at(8);
    const bool compressed = (short_at(10) & kHtkCompressed) != 0;
    const std::size_t checksum_bytes = (short_at(10) & kHtkChecksummed) != 0 ? 2 : 0;
    const std::size_t first_row = compressed ? kHtkCompressionFrames : 0;
    if (kHtkHeaderBytes + rows * row_bytes + checksum_bytes != bytes_.size() || rows < first_row) {
      throw InputError(place, "this is neither CSV nor a whole, big-endian HTK feature file");
    }
    const std::size_t element_bytes = compressed ? 2 : 4;
    if (row_bytes != width * element_bytes) {
      throw InputError(place, fmt::format("a frame has {} values here, but the probe '{}' has {}",
                                          row_bytes / element_bytes, expectation.probe, width));
    }
    for (std::size_t row = first_row; row < rows; ++row) {
      expectation.frames.push_back(row - first_row);
      for (std::size_t element = 0; element < width; ++element) {
        const std::size_t at = kHtkHeaderBytes + row * row_bytes + element * element_bytes;
        const double value = compressed ? expanded(at, element, width) : float_at(at);
        if (!std::isfinite(value)) {
          throw InputError(place, fmt::format("frame {} holds {}", row - first_row, value));
        }
        expectation.values.push_back(value);
      }
    }
  }

 private:
  template <typename Unsigned>
  Unsigned raw_at(std::size_t at) const {
    Unsigned value = 0;
    std::memcpy(&value, &bytes_[at], sizeof value);
    return value;
  }
  std::uint16_t short_at(std::size_t at) const { return be16toh(raw_at<std::uint16_t>(at)); }
  std::uint32_t long_at(std::size_t at) const { return be32toh(raw_at<std::uint32_t>(at)); }
  double float_at(std::size_t at) const { return std::bit_cast<float>(long_at(at)); }
  double expanded(std::size_t at, std::size_t element, std::size_t width) const {
    const double scale = float_at(kHtkHeaderBytes + 4 * element);
    const double offset = float_at(kHtkHeaderBytes + 4 * (width + element));
    return (static_cast<std::int16_t>(short_at(at)) + offset) / scale;
  }

  std::string_view bytes_;
};

/// Without the blanks and quotes around them.
std::vector<std::string_view> csv_cells(std::string_view line, char separator) {
  std::vector<std::string_view> cells;
  for (std::size_t start = 0; start <= line.size();) {
    const std::size_t end = std::min(line.find(separator, start), line.size());
    std::string_view cell = line.substr(start, end - start);
    cell.remove_prefix(std::min(cell.find_first_not_of(" \t\""), cell.size()));
    cells.push_back(cell.substr(0, cell.find_last_not_of(" \t\"") + 1));
    start = end + 1;
  }
  return cells;
}

class CsvReader {
 public:
  CsvReader(Expectation& expectation, const std::vector<std::string>& columns)
      : expectation_(expectation), columns_(columns), place_{expectation.path} {}

  void read(const std::string& text) {
    for (const std::string_view line : split_lines(text)) {
      ++place_.line;
      if (elements_.empty()) separator_ = separator_of(line);
      const std::vector<std::string_view> cells = csv_cells(line, separator_);
      if (line.starts_with('#') || std::ranges::all_of(cells, &std::string_view::empty)) continue;
      const bool is_header = elements_.empty() && std::ranges::any_of(cells, [&](auto cell) {
                               return !cell.empty() && !value_of(cell);
                             });
      if (elements_.empty()) assign_columns(cells, is_header);
      if (!is_header) read_row(cells);
    }
  }

 private:
  static constexpr int kFrameColumn = -1;

  static constexpr int kUnnamedColumn = -2;  ///< a row index, or what follows a last separator

  static char separator_of(std::string_view line) {
    const std::size_t at = line.find_first_of(";\t");
    return at == std::string_view::npos ? ',' : line[at];
  }

  /// Where commas do not separate cells, they are decimal points.
  static std::optional<double> value_of(std::string_view cell) {
    std::string text(cell);
    std::ranges::replace(text, ',', '.');
    return parse_quantity(text, "");
  }

  static bool same_name(std::string_view left, std::string_view right) {
    return left.size() == right.size() && strncasecmp(left.data(), right.data(), left.size()) == 0;
  }

  /// By name where the header has the probe's names, and otherwise in order.
  void assign_columns(const std::vector<std::string_view>& cells, bool is_header) {
    std::optional<std::string_view> unknown;
    for (const std::string_view cell : cells) {
      const auto named = std::ranges::find_if(columns_, std::bind_front(same_name, cell));
      const bool is_frame = is_header ? same_name(cell, "frame")
                                      : elements_.empty() && cells.size() == columns_.size() + 1 &&
                                            !cells.back().empty();
      const bool is_unnamed = cell.empty() && (is_header || elements_.size() + 1 == cells.size());
      elements_.push_back(is_frame     ? kFrameColumn
                          : is_unnamed ? kUnnamedColumn
                                       : static_cast<int>(named - columns_.begin()));
      if (elements_.back() == std::ssize(columns_)) unknown = cell;
    }
    const auto values = std::ranges::count_if(elements_, [](int element) { return element >= 0; });
    if (!unknown && values > 0) return;
    if (values != std::ssize(columns_)) {
      throw InputError(
          place_, fmt::format("give the {} columns of the probe '{}', or name some of them: {}{}",
                              columns_.size(), expectation_.probe, fmt::join(columns_, ", "),
                              unknown && is_header ? did_you_mean(*unknown, columns_) : ""));
    }
    for (int next = 0; int& element : elements_) {
      if (element >= 0) element = next++;
    }
  }

  void read_row(const std::vector<std::string_view>& cells) {
    if (cells.size() != elements_.size()) {
      throw InputError(place_, fmt::format("this row has {} cells, but the first has {}",
                                           cells.size(), elements_.size()));
    }
    std::uint64_t frame = expectation_.frames.empty() ? 0 : expectation_.frames.back() + 1;
    std::vector<double> row(columns_.size(), NAN);
    for (std::size_t index = 0; index < cells.size(); ++index) {
      if (elements_[index] == kFrameColumn) {
        frame = frame_from(number(cells[index]), frame);
      } else if (elements_[index] != kUnnamedColumn && !cells[index].empty()) {
        row[elements_[index]] = number(cells[index]);
      }
    }
    if (std::ranges::all_of(row, [](double value) { return std::isnan(value); })) return;
    expectation_.frames.push_back(frame);
    expectation_.values.insert(expectation_.values.end(), row.begin(), row.end());
  }

  double number(std::string_view cell) const {
    const std::optional<double> value = value_of(cell);
    if (!value) throw InputError(place_, fmt::format("'{}' is no finite number", cell));
    return *value;
  }

  std::uint64_t frame_from(double value, std::uint64_t least) const {
    if (value < static_cast<double>(least) || value != std::floor(value) || value > 0x1p53) {
      throw InputError(place_, fmt::format("the frame is {}; frames are whole numbers that rise, "
                                           "so it must be {} or more",
                                           value, least));
    }
    return static_cast<std::uint64_t>(value);
  }

  Expectation& expectation_;
  const std::vector<std::string>& columns_;
  Place place_;
  char separator_ = ',';
  std::vector<int> elements_;  ///< for each cell of a row: its word of the probe
};

}  // namespace

void read_expected_values(Expectation& expectation, const std::vector<std::string>& columns) {
  std::string bytes = as_utf8(read_file(expectation.path));
  // An HTK header always has a zero byte, and UTF-8 text never does.
  if (bytes.find('\0') != std::string::npos)
    return HtkFile(bytes).read(expectation, columns.size());
  CsvReader(expectation, columns).read(clean_text(std::move(bytes), expectation.path));
}

}  // namespace earsim::check
