// The RAM that the CFX, HEAR and the FIFOs share. They map it by DMI, and contend through `Banks`.
#pragma once

#include <vector>

#include "models/system/bus_ports.hpp"

namespace earsim {

class SharedMemory : public sc_core::sc_module, public BusTarget {
 public:
  SharedMemory(const sc_core::sc_module_name& name, Address words)
      : sc_module(name), words_(words) {}

  void b_transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) override;
  bool get_direct_mem_ptr(tlm::tlm_generic_payload& payload, tlm::tlm_dmi& dmi) override;
  unsigned transport_dbg(tlm::tlm_generic_payload& payload) override;

 private:
  std::vector<Word24> words_;
};

}  // namespace earsim
