#include "sim/host/csv.hpp"

#include "isa/text/words.hpp"

namespace earsim {
namespace {

bool reads_as_formula(std::string_view text) {
  return text.find_first_of("=+-@\t\r") == 0 && !(text.starts_with('-') && parse_real(text));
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
