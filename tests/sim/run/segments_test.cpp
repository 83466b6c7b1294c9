#include "sim/run/segments.hpp"

#include "support/catch.hpp"
#include "support/files.hpp"

namespace earsim {
namespace {

using Spans = std::vector<LabelledSpan>;

Spans labels_from(std::string_view text) {
  const test::TemporaryFolder folder;
  return read_label_file(folder.write("labels", text));
}

}  // namespace

TEST_CASE("HTK labels count 100 ns, beyond 32 bits", "[labels]") {
  const Spans spans = labels_from("0 3000000000 speech -12.5\n");
  CHECK(spans == Spans{{0, 300, "speech"}});
  CHECK(label_file_text(spans, "out.lab") == "0 3000000000 speech\n");
  CHECK(labels_from("0 100000 caf\\303\\251") == Spans{{0, 0.01, "café"}});
}

TEST_CASE("Audacity labels keep their spaces, and lose their frequency rows", "[labels]") {
  CHECK(labels_from("\xEF\xBB\xBF"
                    "1.500000\t2,5\tcar noise\r\n\\\t100.0\t900.0\r\n3\t3\tpoint") ==
        Spans{{1.5, 2.5, "car noise"}});
  CHECK(labels_from("4\t8\tb\n0\t4\ta\n") == Spans{{0, 4, "a"}, {4, 8, "b"}});
}

TEST_CASE("labels are read as a spreadsheet quotes them", "[labels]") {
  CHECK(labels_from("\"0,5\"\t\"2\"\t\"a \"\"loud\"\" car\"\n") ==
        Spans{{0.5, 2, "a \"loud\" car"}});
  CHECK_THROWS_WITH(labels_from("0.5;2;car\n"), ContainsText("with tabs or spaces between"));
}

TEST_CASE("labels come back from either format as they were", "[labels]") {
  const Spans spans{{0.25, 1, "café \"noise\""}, {1, 2.5, "a\\b"}};
  CHECK(labels_from(label_file_text(spans, "out.lab")) == spans);
  CHECK(labels_from(label_file_text(spans, "out.txt")) == spans);
  const Spans broken{{0, 1, "a\nb"}};
  CHECK(labels_from(label_file_text(broken, "out.lab")) == broken);
}

TEST_CASE("faulty labels are refused with their line", "[labels]") {
  CHECK_THROWS_WITH(labels_from("0 1 a\nspeech\n"), ContainsText("labels:2: error: expected"));
  CHECK_THROWS_WITH(labels_from("2 1 a"), ContainsText("ends before it starts"));
  CHECK_THROWS_WITH(labels_from("0 2 a\n1 3 b"), ContainsText("'b' overlaps 'a'"));
  CHECK_THROWS_WITH(labels_from("0 2"), ContainsText("no name"));
  CHECK_THROWS_WITH(labels_from("0 100000 \"a"), ContainsText("no closing quote"));
  CHECK_THROWS_WITH(labels_from(""), ContainsText("no stretch"));
}

}  // namespace earsim
