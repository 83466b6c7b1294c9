#include "sim/check/golden/expected.hpp"

#include <utility>

#include "isa/text/text_file.hpp"
#include "isa/text/unicode.hpp"
#include "sim/check/golden/expected_formats.hpp"
#include "sim/host/input_file.hpp"

namespace earsim::check {

void read_expected_values(Expectation& expectation, const std::vector<std::string>& columns) {
  std::string bytes = as_utf8(read_file(expectation.path));
  // An HTK header always has a zero byte, and UTF-8 text never does.
  if (bytes.contains('\0')) {
    read_expected_htk(bytes, columns.size(), expectation);
  } else {
    read_expected_csv(clean_text(std::move(bytes), expectation.path), columns, expectation);
  }
}

}  // namespace earsim::check
