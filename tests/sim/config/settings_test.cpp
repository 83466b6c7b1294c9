#include "sim/config/settings.hpp"

#include "sim/config/quantity.hpp"
#include "support/catch.hpp"

namespace earsim {

TEST_CASE("every spelling of a quantity gives the same bits", "[config]") {
  for (const char* text :
       {"2.56MHz", "2.56 MHz", "2560 kHz", "2560KHz", " +2.56e6 ", "2560000Hz"}) {
    CHECK(parse_quantity(text, "Hz") == 2560000.0);
  }
  CHECK(parse_quantity("0.225 mW", "W") == parse_quantity("225 µW", "W"));
  CHECK(parse_quantity("225uW", "W") == 225e-6);
  CHECK(parse_quantity("010", "") == 10.0);
  CHECK(parse_quantity("1 cycle", "cycles") == 1.0);
}

TEST_CASE("text that is no quantity in the unit is refused", "[config]") {
  for (const char* text :
       {"", "MHz", "2,56MHz", "2.56 MV", "2.56M", "nan", "inf", "1e999", "0x10"}) {
    CAPTURE(text);
    CHECK_FALSE(parse_quantity(text, "Hz"));
  }
  CHECK_FALSE(parse_quantity("3 mdB", "dB"));
}

TEST_CASE("quantities print with the prefix that suits them", "[config]") {
  CHECK(format_quantity(2560000, "Hz") == "2.56 MHz");
  CHECK(format_quantity(1000, "Hz") == "1 kHz");
  CHECK(format_quantity(0.8e-12, "J") == "800 fJ");
  CHECK(format_quantity(0, "W") == "0 W");
  CHECK(format_quantity(14336, "words") == "14336 words");
}

TEST_CASE("a setting checks type and range, and records its origin", "[config]") {
  Settings settings;
  settings.declare({"cfx.macs", Declaration::Type::kInteger, "", 1, 2, "Multipliers"});
  const auto set = [&](const char* text) {
    return settings.set(parse_assignment(text, {"--set"}), Layer::kUser);
  };
  CHECK(set("cfx.macs=2").origin.text() == "--set");
  CHECK(settings.number("cfx.macs") == 2);
  CHECK(set("cfx.macs = 1").value == 1);
  CHECK_THROWS_WITH(set("cfx.macs=3"),
                    "--set: error: 'cfx.macs' cannot be '3'; give a whole number, 1 to 2");
  CHECK_THROWS_AS(set("cfx.macs=1.5"), InputError);
  CHECK_THROWS_WITH(set("cfx.mac=1"), ContainsText("did you mean 'cfx.macs'?"));
  CHECK_THROWS_WITH(set("macs=1"), ContainsText("did you mean 'cfx.macs'?"));
  CHECK_THROWS_WITH(set("cfx.macs"), ContainsText("KEY=VALUE"));
}

TEST_CASE("a setting follows another until it is given a value", "[config]") {
  Settings settings;
  settings.declare({.key = "clock"});
  settings.declare({.key = "hear.clock", .follows = "clock"});
  settings.set({"clock", "5"}, Layer::kFile);
  CHECK(settings.number("hear.clock") == 5);
  settings.set({"hear.clock", "2"}, Layer::kUser);
  settings.set({"clock", "7"}, Layer::kUser);
  CHECK(settings.number("hear.clock") == 2);
}

}  // namespace earsim
