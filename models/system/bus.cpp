#include "models/system/bus.hpp"

#include <algorithm>

namespace earsim {

TargetSocket& Bus::add_initiator() { return entries_.emplace_back(*this).socket; }

BusInitiator& Bus::add_target(Address base, Address words) {
  routes_.push_back({base * kBytesPerWord, words * kBytesPerWord,
                     std::make_unique<BusInitiator>(sc_core::sc_gen_unique_name("out"))});
  return *routes_.back().port;
}

void Bus::end_of_elaboration() {
  for (Route& route : routes_) {
    if (route.port->socket.size() > 0) route.transport = route.target = route.port->socket[0];
  }
}

Bus::Route* Bus::route(tlm::tlm_generic_payload& payload) {
  for (Route& route : routes_) {
    const sc_dt::uint64 offset = payload.get_address() - route.first;
    if (offset >= route.bytes || route.target == nullptr) continue;
    payload.set_address(offset);
    return &route;
  }
  return nullptr;
}

void Bus::Entry::b_transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) {
  Route* route = bus_.route(payload);
  if (route == nullptr) return payload.set_response_status(tlm::TLM_ADDRESS_ERROR_RESPONSE);
  route->transport->b_transport(payload, delay);
}

// A refusal has a range too, within which the initiator need not ask again.
bool Bus::Entry::get_direct_mem_ptr(tlm::tlm_generic_payload& payload, tlm::tlm_dmi& dmi) {
  Route* route = bus_.route(payload);
  if (route == nullptr) {
    dmi.set_start_address(payload.get_address());
    dmi.set_end_address(payload.get_address());
    return false;
  }
  const bool granted = route->target->get_direct_mem_ptr(payload, dmi);
  dmi.set_start_address(dmi.get_start_address() + route->first);
  dmi.set_end_address(std::min(dmi.get_end_address(), route->bytes - 1) + route->first);
  return granted;
}

unsigned Bus::Entry::transport_dbg(tlm::tlm_generic_payload& payload) {
  Route* route = bus_.route(payload);
  return route != nullptr ? route->target->transport_dbg(payload) : 0;
}

}  // namespace earsim
