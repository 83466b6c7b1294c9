// The chip as other people's platforms and observers use it.
#include <fmt/core.h>

#include <cstdlib>

#include "isa/assembler/assembler.hpp"
#include "isa/registers.hpp"
#include "models/soc.hpp"
#include "models/system/bus_ports.hpp"
#include "sim/host/workers.hpp"
#include "support/catch.hpp"

namespace earsim {
namespace {

/// Leads from one chip's external socket to the device registers of another.
struct Bridge : sc_core::sc_module, BusTarget {
  explicit Bridge(const sc_core::sc_module_name& name) : sc_module(name) {}

  void b_transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) override {
    payload.set_address(payload.get_address() + sc_dt::uint64{kDeviceBase} * kBytesPerWord);
    far.socket->b_transport(payload, delay);
  }
  unsigned transport_dbg(tlm::tlm_generic_payload&) override { return 0; }

  BusInitiator far{"far"};
};

/// Runs two chips to their ends. The left one raises an interrupt of the right one, whose clock is
/// half as fast, in its own cycle 1002. Returns what `look` makes of them.
std::string after_linked_run(const std::function<std::string(Chip& right, Bridge&)>& look) {
  const Image sender = assemble_text(R"(
        mov x0, #1
        loop #1000, send
        nop
send:   st x:[EXTERNAL_BASE + (IRQ_RAISE - IRQ_ENABLE)], x0
        halt
  )");
  const Image receiver = assemble_text(R"(
        mov x0, #1
        st x:[IRQ_ENABLE], x0
        sleep
        ld x0, x:[TIMER_CYCLES]
        halt
  )");
  return in_worker([&] {
    setenv("SYSTEMC_DISABLE_COPYRIGHT_MESSAGE", "1", 1);
    Soc left("left", {.clock_hz = 2'560'000}, sender, {});
    Soc right("right", {.clock_hz = 1'280'000}, receiver, {});
    Bridge bridge("bridge");
    left.external.bind(bridge.socket);
    bridge.far.socket.bind(right.host);
    sc_core::sc_start();
    return look(right.chip(), bridge);
  });
}

/// Notes TIMER_CYCLES before each instruction.
struct TimerReader : Observer {
  unsigned interests() const override { return kInstructions; }
  void start(Chip& started) override {
    chip = &started;
    if (stops_at_once) chip->stop();
  }
  void instruction(Address, Cycles) override {
    text += fmt::format("{} ", chip->peek(Space::kX, kTimerBase + kTimerCycles).value_or(-1));
  }
  void finish() override { text += "end"; }

  bool stops_at_once = false;
  Chip* chip = nullptr;
  std::string text;
};

std::string timer_readings(bool stops_at_once) {
  const Image image = assemble_text("nop\n jmp 2\n halt");
  return in_worker([&] {
    TimerReader reader;
    reader.stops_at_once = stops_at_once;
    run_chip({}, image, {.observers = {&reader}});
    return reader.text;
  });
}

}  // namespace

TEST_CASE("One chip wakes another at once, by that one's own clock", "[chip]") {
  CHECK(after_linked_run([](Chip& right, Bridge&) {
          return std::to_string(right.registers().get(cfx::kX0));
        }) == "501");
}

TEST_CASE("A refusal of DMI covers the device's window, and not shared RAM", "[chip]") {
  CHECK(after_linked_run([](Chip&, Bridge& bridge) {
          tlm::tlm_generic_payload payload;
          Word24 word = 0;
          aim_payload(payload, kTimerBase, false, word);
          tlm::tlm_dmi dmi;
          const bool granted = bridge.far.socket->get_direct_mem_ptr(payload, dmi);
          return fmt::format("{} {:x} {:x}", granted, dmi.get_start_address() / kBytesPerWord,
                             dmi.get_end_address() / kBytesPerWord);
        }) == "false 8400 84ff");
}

TEST_CASE("An observer reads the timer as of the CFX's cycle", "[chip]") {
  CHECK(timer_readings(false) == "0 1 3 end");
}

TEST_CASE("An observer can look away from instructions, and back", "[chip]") {
  struct Glancer : TimerReader {
    unsigned interests() const override { return kInstructions | kMarks; }
    void start(Chip& started) override {
      TimerReader::start(started);
      chip->watch_instructions(false);
    }
    void mark(const Mark&, Cycles) override { chip->watch_instructions(++marks == 1); }
    int marks = 0;
  };
  const Image image = assemble_text("nop\n.frame_done\n nop\n nop\n.frame_done\n nop\n halt");
  const Engine engine = GENERATE(Engine::kInterpreter, Engine::kJit);
  CHECK(in_worker([&] {
          Glancer glancer;
          run_chip({}, image, {.engine = engine, .observers = {&glancer}});
          return glancer.text;
        }) == "1 2 end");
}

TEST_CASE("An observer can stop the chip before its first instruction", "[chip]") {
  CHECK(timer_readings(true) == "end");
}

}  // namespace earsim
