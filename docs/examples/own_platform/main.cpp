// The chip inside a SystemC platform of one's own: a microphone, a peripheral that the firmware
// drives, and a host processor that reads the chip's shared RAM.
#include <tlm_utils/simple_initiator_socket.h>
#include <tlm_utils/simple_target_socket.h>

#include <cstring>
#include <iostream>
#include <systemc>

#include "models/soc.hpp"
#include "models/system/bus_ports.hpp"
#include "sim/config/chip_settings.hpp"
#include "sim/run/design.hpp"

namespace {

using earsim::Word24;
using sc_core::sc_time;

/// 100 ms of a square wave that is loud for 10 ms in every 40.
class Microphone : public earsim::AudioPort {
  std::size_t capture(std::span<Word24> words) override {
    if (sample_ >= 1600) return 0;
    for (Word24& word : words) {
      const double level = sample_ % 640 >= 480 ? 0.5 : 0.01;
      word = earsim::quantise(sample_++ % 16 < 8 ? level : -level);
    }
    return words.size();
  }

  int sample_ = 0;
};

/// Two registers, a threshold and a level. The interrupt line is high while the level is above.
class LevelAlarm : public sc_core::sc_module {
 public:
  explicit LevelAlarm(const sc_core::sc_module_name& name) : sc_module(name) {
    socket.register_b_transport(this, &LevelAlarm::transport);
  }

  tlm_utils::simple_target_socket<LevelAlarm> socket{"socket"};
  sc_core::sc_out<bool> interrupt{"interrupt"};

 private:
  void transport(tlm::tlm_generic_payload& payload, sc_time& delay) {
    if (!payload.is_write() || payload.get_address() > earsim::kBytesPerWord) {
      return payload.set_response_status(tlm::TLM_ADDRESS_ERROR_RESPONSE);
    }
    std::memcpy(payload.get_address() == 0 ? &threshold_ : &level_, payload.get_data_ptr(),
                sizeof(Word24));
    const bool loud = level_ > threshold_;
    if (loud != interrupt.read()) {
      const double milliseconds = sc_core::sc_time_stamp().to_seconds() * 1000;
      std::cout << "alarm " << (loud ? "on" : "off") << " after " << static_cast<int>(milliseconds)
                << " ms\n";
    }
    interrupt.write(loud);
    delay += sc_time(2, sc_core::SC_US);  // the CFX stalls for this long
    payload.set_response_status(tlm::TLM_OK_RESPONSE);
  }

  Word24 threshold_ = 0;
  Word24 level_ = 0;
};

/// Reads the first word of shared RAM, in each of TLM's three ways.
class Host : public sc_core::sc_module {
 public:
  SC_HAS_PROCESS(Host);
  Host(const sc_core::sc_module_name& name, earsim::Soc& soc) : sc_module(name), soc_(soc) {
    SC_THREAD(watch);
  }

  tlm_utils::simple_initiator_socket<Host> socket{"socket"};

 private:
  void watch() {
    tlm::tlm_generic_payload payload;
    Word24 alarms = 0;
    const auto aimed = [&]() -> tlm::tlm_generic_payload& {
      earsim::aim_payload(payload, earsim::kSharedBase, false, alarms);
      return payload;
    };

    wait(20, sc_core::SC_MS);
    sc_time delay;
    socket->b_transport(aimed(), delay);
    std::cout << alarms << " alarms at 20 ms, by blocking transport\n";

    wait(30, sc_core::SC_MS);
    socket->transport_dbg(aimed());
    std::cout << alarms << " alarms at 50 ms, by debug transport\n";

    wait(soc_.finished());
    tlm::tlm_dmi dmi;
    if (socket->get_direct_mem_ptr(aimed(), dmi)) {
      std::memcpy(&alarms, dmi.get_dmi_ptr(), sizeof alarms);
      std::cout << alarms << " alarms in all, by DMI\n";
    }
    const earsim::CfxCounts counts = soc_.chip().counters().cfx_total();
    std::cout << "the CFX waited " << counts.wait_stalls << " cycles for devices\n";
  }

  earsim::Soc& soc_;
};

}  // namespace

int sc_main(int argc, char** argv) {
  if (argc != 2) {
    std::cerr << "Usage: own_platform FIRMWARE\n";
    return 2;
  }
  const earsim::Design design = earsim::resolve({.firmware = argv[1]});
  const earsim::Image image = earsim::assemble(earsim::assembly_input(design));
  Microphone microphone;
  earsim::Soc soc("soc", earsim::chip_config(design.settings), image,
                  {.engine = earsim::Engine::kJit, .audio = &microphone});

  LevelAlarm alarm("alarm");
  Host host("host", soc);
  sc_core::sc_signal<bool> line("line");
  soc.external.bind(alarm.socket);
  soc.interrupt.bind(line);
  alarm.interrupt.bind(line);
  host.socket.bind(soc.host);

  sc_core::sc_start();
  return soc.chip().fault() ? 1 : 0;
}
