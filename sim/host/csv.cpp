#include "sim/host/csv.hpp"

#include <charconv>

namespace earsim {
namespace {

bool reads_as_formula(std::string_view text) {
  if (text.find_first_of("=+-@\t\r") != 0) return false;
  // Digits only, since from_chars also takes "-inf" and "-nan".
  if (text.find_first_not_of("0123456789+-.eE") != std::string_view::npos) return true;
  double number = 0;
  const char* end = text.data() + text.size();
  return std::from_chars(text.data(), end, number).ptr != end;
}

}  // namespace

std::string csv_cell(std::string_view text) {
  std::string cell = reads_as_formula(text) ? "'" : "";
  for (const char letter : text) cell.append(letter == '"' ? 2 : 1, letter);
  // Spreadsheets in some locales split at semicolons and tabs too.
  return text.find_first_of(",;\t\"\r\n") == std::string_view::npos ? cell : '"' + cell + '"';
}

std::string csv_row(const std::vector<std::string>& cells) {
  std::string row;
  for (const std::string& cell : cells) {
    if (&cell != cells.data()) row += ',';
    row += csv_cell(cell);
  }
  return row += '\n';
}

}  // namespace earsim
