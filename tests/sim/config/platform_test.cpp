#include "sim/config/platform.hpp"

#include "sim/config/chip_settings.hpp"
#include "support/catch.hpp"
#include "support/files.hpp"

namespace earsim {
namespace {

Settings settings_of_platform(const std::string& name) {
  Settings settings = chip_settings();
  load_platform(name, settings);
  return settings;
}

}  // namespace

TEST_CASE("the default platform has the paper's clock and memory", "[config]") {
  const Settings settings = settings_of_platform(kDefaultPlatform);
  CHECK(settings.number("clock") == 2.56e6);
  CHECK(settings.at("clock").basis == Basis::kPublished);
  const MemoryWords words = memory_capacity(settings);
  CHECK(words.x + words.y + words.shared == 12.75 * 1024);
  CHECK(words.program == 14 * 1024);
}

TEST_CASE("a platform overrides those that it extends", "[config]") {
  const test::TemporaryFolder folder;
  folder.write("base/a.yaml", "format: 1\nextends: ezairo5900\nclock: 1 MHz\nmemory.y: 64\n");
  const Settings settings = settings_of_platform(folder.write(
      "b.yaml", "format: 1\nextends: base/a.yaml\nmemory:\n  y: {value: 32, basis: fitted}\n"));
  CHECK(settings.number("clock") == 1e6);
  CHECK(settings.at("clock").basis == Basis::kAssumed);
  CHECK(settings.at("clock").origin == Place{folder.path("base/a.yaml"), 3, 1});
  CHECK(settings.number("memory.y") == 32);
  CHECK(settings.at("memory.y").basis == Basis::kFitted);
}

TEST_CASE("a faulty platform is refused", "[config]") {
  const test::TemporaryFolder folder;
  const auto load = [&](const std::string& text) {
    settings_of_platform(folder.write("p.yaml", "format: 1\n" + text));
  };
  CHECK_THROWS_WITH(load("extends: p.yaml"), ContainsText("circle"));
  CHECK_THROWS_WITH(load("extends: ezairo590"), ContainsText("did you mean 'ezairo5900'"));
  CHECK_THROWS_WITH(load("clock: 1 MHz"), ContainsText("has no value"));
  CHECK_THROWS_WITH(load("memory:\n  z: 1"), ContainsText(":3:3: error: unknown key 'memory.z'"));
  CHECK_THROWS_WITH(load("memory.x: 1\nmemory: {x: 2}"), ContainsText("duplicate key 'memory.x'"));
  CHECK_THROWS_WITH(load("clock: {value: 1 MHz, basis: known}"), ContainsText("one of published"));
}

}  // namespace earsim
