// X space beyond the private RAM: routes each transaction to the target that owns its address.
#pragma once

#include <deque>
#include <memory>
#include <vector>

#include "models/system/bus_ports.hpp"

namespace earsim {

class Bus : public sc_core::sc_module {
 public:
  explicit Bus(const sc_core::sc_module_name& name) : sc_module(name) {}

  /// Before elaboration ends. A socket for one more initiator.
  TargetSocket& add_initiator();
  /// Before elaboration ends. A socket for the target of these words, which sees addresses from 0.
  BusInitiator& add_target(Address base, Address words);

 private:
  struct Route {
    sc_dt::uint64 first;
    sc_dt::uint64 bytes;
    std::unique_ptr<BusInitiator> port;
    tlm::tlm_fw_transport_if<>* target = nullptr;           ///< stays null if the port is unbound
    tlm::tlm_blocking_transport_if<>* transport = nullptr;  ///< the same, with its base found once
  };

  class Entry : public BusTarget {
   public:
    explicit Entry(Bus& bus) : BusTarget(sc_core::sc_gen_unique_name("in")), bus_(bus) {}
    void b_transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) override;
    bool get_direct_mem_ptr(tlm::tlm_generic_payload& payload, tlm::tlm_dmi& dmi) override;
    unsigned transport_dbg(tlm::tlm_generic_payload& payload) override;

   private:
    Bus& bus_;
  };

  void end_of_elaboration() override;
  /// Makes the payload's address relative to its target. Null if there is none.
  Route* route(tlm::tlm_generic_payload& payload);

  std::deque<Entry> entries_;
  std::vector<Route> routes_;
};

}  // namespace earsim
