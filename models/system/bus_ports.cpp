#include "models/system/bus_ports.hpp"

namespace earsim {

void aim_payload(tlm::tlm_generic_payload& payload, Address address, bool write, Word24& word) {
  payload.set_command(write ? tlm::TLM_WRITE_COMMAND : tlm::TLM_READ_COMMAND);
  payload.set_address(sc_dt::uint64{address} * kBytesPerWord);
  payload.set_data_ptr(reinterpret_cast<unsigned char*>(&word));
  payload.set_data_length(kBytesPerWord);
  payload.set_streaming_width(kBytesPerWord);
  payload.set_dmi_allowed(false);
  payload.set_response_status(tlm::TLM_INCOMPLETE_RESPONSE);
}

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
