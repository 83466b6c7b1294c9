#include "firmware/host/tables/kind.hpp"
#include "support/catch.hpp"

namespace earsim::host {
namespace {

std::unique_ptr<Model> load_tables(const std::string& text) {
  return tables_kind().load({"t.txt", text}, {});
}

TEST_CASE("a file of tables gives labels, constants and quantised arrays", "[tables]") {
  const auto model = load_tables(
      "\xEF\xBB\xBF# gains\r\ntables 1\r\nlabel quiet café \r\nlabel loud\nconstant TAPS 3\n"
      "table taps q23 0.5, -1,\n\t1  # full scale\n\ntable steps integer\n-7 8388607");
  CHECK(model->facts().labels == std::vector<std::string>{"quiet café", "loud"});
  const ModelData data = model->data({});
  CHECK(data.constants.at("TAPS") == 3);
  CHECK(data.tables.at("taps").words == std::vector{0x400000, -0x800000, 0x7FFFFF});
  CHECK(data.tables.at("taps").fraction_bits == 23);
  CHECK(data.tables.at("steps").words == std::vector{-7, 8388607});
  CHECK_FALSE(data.tables.at("steps").fraction_bits);
}

TEST_CASE("a faulty file of tables is refused with its place", "[tables]") {
  const auto [text, message] = GENERATE(table<std::string, std::string>({
      {"~o", "t.txt:1:1: error: this is no model of the kind 'tables'"},
      {"tables 1\ntable a q8\n0,5", "write a fraction with a point"},
      {"tables 2", "reads format 1"},
      {"tables 1\ntable a q20\n1 8.5", "t.txt:3:3: error: 8.5 does not fit the format"},
      {"tables 1\ntable a integer\n1.5", "expected a whole number"},
      {"tables 1\ntable a float", "expected the table's format"},
      {"tables 1\ntable a q64", "expected the table's format"},
      {"tables 1\ntable a q8 +-1", "expected a number"},
      {"tables 1\ntable a q1\nconstant a 1", "'a' is defined twice"},
      {"tables 1\nconstant a 1 2", "expected the end of the line"},
      {"tables 1\n0.5", "expected 'label', 'constant' or 'table'"},
  }));
  CHECK_THROWS_WITH(load_tables(text), ContainsText(message));
}

TEST_CASE("a file of tables has a limit on its entries", "[tables]") {
  std::string text = "tables 1\n";
  for (int i = 0; i <= 10'000; ++i) text += "label a\n";
  CHECK_THROWS_WITH(load_tables(text), ContainsText("t.txt:10002:7: error: a file holds at most"));
}

}  // namespace
}  // namespace earsim::host
