#include "isa/text/input_error.hpp"
#include "isa/text/suggest.hpp"
#include "support/catch.hpp"

namespace earsim {

TEST_CASE("An input error names as much of its place as is known", "[text]") {
  CHECK(std::string(InputError({"a.asm", 4, 12}, "bad").what()) == "a.asm:4:12: error: bad");
  CHECK(std::string(InputError({"a.yaml", 4}, "bad").what()) == "a.yaml:4: error: bad");
  CHECK(std::string(InputError({"--set"}, "bad").what()) == "--set: error: bad");
}

TEST_CASE("Only a close name is suggested", "[text]") {
  CHECK(did_you_mean("cfx.mac", {"clock", "cfx.macs"}) == "; did you mean 'cfx.macs'?");
  CHECK(did_you_mean("voltage", {"clock", "cfx.macs"}).empty());
}

}  // namespace earsim
