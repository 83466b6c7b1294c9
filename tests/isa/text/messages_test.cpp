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

TEST_CASE("A huge name gets no suggestion, and a short message", "[text]") {
  const std::string name(1'000'000, 'a');
  CHECK(did_you_mean(name, {name + 'b'}).empty());
  const std::string cause = InputError({"a.asm"}, "unknown '" + name + "'; define it").cause();
  CHECK(cause.size() < 3000);
  CHECK((cause.starts_with("unknown 'aaa") && cause.ends_with("aaa'; define it")));
}

}  // namespace earsim
