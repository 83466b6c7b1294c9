#include "sim/config/yaml.hpp"

#include <fmt/format.h>

#include "support/catch.hpp"
#include "support/files.hpp"

namespace earsim {

TEST_CASE("YAML faults are named with their line", "[config]") {
  CHECK_THROWS_WITH(parse_yaml("a: 1\nb:\n  c: 1\n  c: 2\n", "f"),
                    "f:4:3: error: duplicate key 'c', first given on line 3");
  CHECK_THROWS_WITH(parse_yaml("a: 1\nclok: 2\n", "f").allow_keys({"a", "clock"}),
                    "f:2:1: error: unknown key 'clok'; did you mean 'clock'?");
  CHECK_THROWS_WITH(parse_yaml("a: [1\n", "f"), ContainsText("not valid YAML"));
  CHECK_THROWS_WITH(parse_yaml("a: 1\nb:2\nc: 3\n", "f"), ContainsText("space after the colon"));
  CHECK_THROWS_WITH(parse_yaml("a: 1\n---\nb: 2\n", "f"), ContainsText("f:3:1"));
  CHECK_THROWS_WITH(parse_yaml("a:\n", "f").required("a").scalar(), ContainsText("'a' needs"));
  CHECK_THROWS_WITH(parse_yaml("format: 2", "f").require_format(1), ContainsText("format 2"));
  CHECK_THROWS_AS(parse_yaml(", a", "f").required("a"), InputError);
}

TEST_CASE("YAML as editors save it reads like the clean file", "[config]") {
  const test::TemporaryFolder folder;
  const YamlNode root = load_yaml(folder.write("f",
                                               "\xEF\xBB\xBF"
                                               "a:\r\n\tb:\t010\r\n\tc: x y"));
  CHECK(root.required("a").required("b").value({}) == 10);
  CHECK(root.required("a").required("c").scalar() == "x y");
}

TEST_CASE("YAML aliases work, within limits", "[config]") {
  CHECK(parse_yaml("a: &v [1, 2]\nb: *v", "f").required("b").scalars() ==
        std::vector<std::string>{"1", "2"});
  std::string doubling = "k0: &k0 [x, x]\n";
  for (int level = 1; level < 40; ++level) {
    doubling += fmt::format("k{0}: &k{0} [*k{1}, *k{1}]\n", level, level - 1);
  }
  CHECK_THROWS_WITH(parse_yaml(doubling, "f"), ContainsText("expands to over"));
  CHECK_THROWS_WITH(parse_yaml("a: &a [*a]", "f"), ContainsText("cannot contain itself"));
  CHECK_THROWS_WITH(parse_yaml(std::string(100, '[') + std::string(100, ']'), "f"),
                    ContainsText("levels deep"));
  CHECK_THROWS_WITH(parse_yaml(std::string(kMaxYamlBytes + 1, ' '), "f"), ContainsText("at most"));
}

}  // namespace earsim
