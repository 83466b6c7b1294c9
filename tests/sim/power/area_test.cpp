#include "sim/power/area.hpp"

#include "sim/config/chip_settings.hpp"
#include "sim/config/platform.hpp"
#include "support/catch.hpp"

namespace earsim {
namespace {

double area_with(const std::string& assignment) {
  Settings settings = chip_settings();
  load_platform(kDefaultPlatform, settings);
  settings.set(parse_assignment(assignment, {}), Layer::kUser);
  return chip_area(settings).total();
}

TEST_CASE("the default chip has an area of 1, and whatever is faster or larger has more",
          "[area]") {
  CHECK(area_with("clock=1MHz") == Approx(1).margin(1e-9));
  for (const char* better :
       {"cfx.branch_cycles=0", "cfx.interrupt_cycles=1", "cfx.call_depth=32", "hear.lanes=2",
        "hear.queue_depth=8", "memory.x=8192", "memory.ports=2", "memory.shared=8192",
        "memory.program=16384", "fifo.depth=4096"}) {
    CAPTURE(better);
    CHECK(area_with(better) > 1.0001);
  }
  for (const char* worse : {"cfx.macs=1", "hear.present=false", "memory.program_wait=1",
                            "memory.data_wait=1", "memory.shared_wait=1", "memory.bank=1024"}) {
    CAPTURE(worse);
    CHECK(area_with(worse) < 0.9999);
  }
}

}  // namespace
}  // namespace earsim
