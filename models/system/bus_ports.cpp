#include "models/system/bus_ports.hpp"

namespace earsim {

tlm::tlm_sync_enum BusTarget::nb_transport_fw(tlm::tlm_generic_payload& payload,
                                              tlm::tlm_phase& /*phase*/, sc_core::sc_time& delay) {
  b_transport(payload, delay);
  return tlm::TLM_COMPLETED;
}

std::span<Word24> BusInitiator::map(Address address) {
  tlm::tlm_generic_payload payload;
  Word24 unused = 0;
  aim_payload(payload, address, true, unused);
  tlm::tlm_dmi dmi;
  if (!socket->get_direct_mem_ptr(payload, dmi)) return {};
  return {reinterpret_cast<Word24*>(dmi.get_dmi_ptr()),
          (dmi.get_end_address() + 1 - dmi.get_start_address()) / kBytesPerWord};
}

}  // namespace earsim
