#include "sim/check/golden/expected.hpp"

#include <fmt/format.h>

#include "isa/text/input_error.hpp"
#include "support/catch.hpp"
#include "support/files.hpp"

namespace earsim::test {
namespace {

/// Each row of a file for a probe of two words, a and b, as "FRAME: A B; ". Or else the error.
std::string expected_rows(const std::string& bytes) {
  const TemporaryFolder folder;
  check::Expectation expected{"pair", folder.write("values", bytes)};
  try {
    check::read_expected_values(expected, {"a", "b"});
  } catch (const InputError& error) {
    return error.what();
  }
  std::string rows;
  for (std::size_t row = 0; row < expected.frames.size(); ++row) {
    rows += fmt::format("{}: {} {}; ", expected.frames[row], expected.values[2 * row],
                        expected.values[2 * row + 1]);
  }
  return rows;
}

}  // namespace

TEST_CASE("expected values are read from CSV as programs save it", "[check][expected]") {
  const std::string bytes = GENERATE(
      as<std::string>{}, "1.5,2\n3,4", "a,b\n1.5,2\n\n3,4\n,\n", "B,A\n2,1.5\n4,3\n",
      "# note\n1,5;2\n3;4\n", "1,5\t2\n3\t4\n", "\ta\tb\n7\t1,5\t2\n8\t3\t4\n", "1.5,\t2\n3,\t4\n",
      "1.5,2\t\n3,4\n", "\"1,5\",\"2\"\n3,4\n", "0,1.5,2,\n1,3,4,\n", "frame,0,1\n0,1.5,2\n1,3,4\n",
      ",0,1\n0,1.5,2\n1,3,4\n", "sep=;\na;b\n1,5;2\n3;4\n", "a,mine\n1.5,2\n3,4\n");
  CAPTURE(bytes);
  CHECK(expected_rows(bytes) == "0: 1.5 2; 1: 3 4; ");
}

TEST_CASE("a spreadsheet's Unicode text is not taken for HTK's", "[check][expected]") {
  CHECK(expected_rows({"\xFF\xFE"
                       "1\0\t\0"
                       "2\0",
                       8}) == "0: 1 2; ");
}

TEST_CASE("empty cells match anything, and move no later frame", "[check][expected]") {
  CHECK(expected_rows("1,2\n,\n5,6\n") == "0: 1 2; 2: 5 6; ");
  CHECK(expected_rows(",a,b\n0,,\n1,3,4\n") == "1: 3 4; ");
  CHECK(expected_rows("1,\n3,4\n") == "0: 1 nan; 1: 3 4; ");
  CHECK(expected_rows("frame,b\n0,2\n,\n1,4\n") == "0: nan 2; 1: nan 4; ");
}

TEST_CASE("a further column is passed over once the frame and every word are named",
          "[check][expected]") {
  CHECK(expected_rows("frame,b,Remarks,a\n0,2,checked,1\n") == expected_rows("1,2\n"));
  CHECK_THAT(expected_rows("frames,a,b\n7,1,2\n"), ContainsText("give the 2 columns"));
}

TEST_CASE("a first row that would be misread is refused", "[check][expected]") {
  CHECK_THAT(expected_rows("1,2x\n3,4\n"), ContainsText("'2x' is no finite number"));
  CHECK_THAT(expected_rows("NaN,-inf\n3,4\n"), ContainsText("'NaN' is no finite number"));
  CHECK_THAT(expected_rows("a,A\n1,2\n"), ContainsText("two columns are named 'a'"));
  CHECK_THAT(expected_rows("b,aa\n1,2\n"), ContainsText("give the 2 columns of the probe 'pair'"));
  CHECK_THAT(expected_rows("frame\n1\n"), ContainsText("give the 2 columns"));
}

}  // namespace earsim::test
