#include "sim/report/text_table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "isa/text/unicode.hpp"

namespace earsim {
namespace {

constexpr std::string_view kColumnGap = "  ";

/// A class or file name must not be able to steer the terminal or break a row.
void blank_control_characters(std::vector<std::string>& cells) {
  for (std::string& cell : cells) {
    std::ranges::replace_if(
        cell, [](unsigned char byte) { return byte < ' ' || byte == 0x7F; }, ' ');
  }
}

std::string markdown_row(const std::vector<std::string>& cells) {
  std::string row = "|";
  for (const std::string& cell : cells) {
    row += ' ';
    for (const char character : cell) {
      if (character == '|' || character == '<') row += '\\';
      row += character;
    }
    row += " |";
  }
  return row + '\n';
}

}  // namespace

TextTable::TextTable(std::string_view alignment, std::vector<std::string> header)
    : alignment_(alignment), header_(std::move(header)) {
  if (!header_.empty()) header_.resize(alignment_.size());
  blank_control_characters(header_);
}

void TextTable::add(std::vector<std::string> cells) {
  cells.resize(alignment_.size());
  blank_control_characters(cells);
  rows_.push_back(std::move(cells));
}

void TextTable::add_rule() { rows_.emplace_back(); }

std::string TextTable::text() const {
  std::vector<std::vector<std::string>> rows;
  if (!header_.empty()) rows = {header_, {}};
  rows.append_range(rows_);

  std::vector<std::size_t> widths(alignment_.size());
  for (const auto& row : rows) {
    for (std::size_t column = 0; column < row.size(); ++column) {
      widths[column] = std::max(widths[column], display_width(row[column]));
    }
  }
  std::string text;
  for (const auto& row : rows) {
    std::string line;
    for (std::size_t column = 0; column < widths.size(); ++column) {
      if (widths[column] == 0) continue;
      const std::string cell = row.empty() ? std::string(widths[column], '-') : row[column];
      const std::string padding(widths[column] - display_width(cell), ' ');
      line += kColumnGap;
      line += alignment_[column] == 'r' ? padding + cell : cell + padding;
    }
    line.erase(line.find_last_not_of(' ') + 1);
    text += line + '\n';
  }
  return text;
}

std::string TextTable::markdown() const {
  std::string text = markdown_row(header_) + '|';
  for (const char side : alignment_) text += side == 'r' ? "--:|" : "---|";
  text += '\n';
  for (const auto& row : rows_) {
    if (!row.empty()) text += markdown_row(row);
  }
  return text;
}

Markup TextTable::html() const {
  HtmlTable table(alignment_, std::vector<Markup>(header_.begin(), header_.end()));
  for (const auto& row : rows_) {
    if (row.empty()) continue;
    const bool is_total = !header_.empty() && std::ranges::contains(row, "total");
    table.add(std::vector<Markup>(row.begin(), row.end()), is_total ? "total" : nullptr);
  }
  return table.markup();
}

std::string grouped(double value) {
  std::string text = fmt::format("{:.0f}", std::abs(value));
  for (std::size_t end = text.size(); end > 3; end -= 3) text.insert(end - 3, ",");
  return value < 0 && text != "0" ? '-' + text : text;
}

std::string percent(double fraction, int decimals) {
  return fmt::format("{:.{}f}%", 100 * fraction, decimals);
}

std::string signed_percent(double fraction, int decimals) {
  return fmt::format("{:+.{}f}%", 100 * fraction, decimals);
}

std::string first_few(const std::vector<std::string>& names) {
  const auto named = std::min<std::ptrdiff_t>(std::ssize(names), 3);
  const auto others = std::ssize(names) - named;
  return fmt::format("{}{}", fmt::join(names.begin(), names.begin() + named, ", "),
                     others == 0 ? "" : fmt::format(" and {} more", others));
}

std::string counted(std::uint64_t count, std::string_view noun) {
  const std::string_view plural = noun.ends_with('s') || noun.ends_with("ch") ? "es" : "s";
  return fmt::format("{} {}{}", grouped(static_cast<double>(count)), noun,
                     count == 1 ? "" : plural);
}

}  // namespace earsim
