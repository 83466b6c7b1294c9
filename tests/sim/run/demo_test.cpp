#include <nlohmann/json.hpp>

#include "support/catch.hpp"
#include "support/files.hpp"

namespace earsim {
namespace {

TEST_CASE("the default classifier hears most of each part of the demo as what it is", "[demo]") {
  const test::TemporaryFolder folder;
  const std::string labels =
      folder.write("demo.txt", "0\t4\tspeech\n4\t8\tmusic\n8\t12\tcar\n12\t16\tbabble\n");
  const ProcessResult run = test::run_earsim({"run", "--labels", labels, "--json", "-"});
  REQUIRE(run.status == 0);
  CHECK(nlohmann::json::parse(run.output)["labels"]["accuracy"] > 0.8);
}

}  // namespace
}  // namespace earsim
