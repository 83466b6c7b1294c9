// The two ends of a TLM-2.0 connection, as this chip uses it: blocking transport, DMI and debug
// transport. A word takes four bytes, in the host's order and sign-extended, so its byte address is
// four times its word address.
#pragma once

#include <span>
#include <string>
#include <tlm>

#include "isa/fixed/word.hpp"

namespace earsim {

inline constexpr unsigned kBytesPerWord = sizeof(Word24);

/// The CFX attaches this to its accesses of the chip's own devices. Other initiators must not.
struct CfxAccess : tlm::tlm_extension<CfxAccess> {
  Cycles cycle = 0;     ///< when it happens, which spares turning that into a delay and back
  std::string refusal;  ///< why a device answers with an error

  tlm::tlm_extension_base* clone() const override { return new CfxAccess(*this); }
  void copy_from(const tlm::tlm_extension_base& other) override {
    *this = static_cast<const CfxAccess&>(other);
  }
};

/// Makes `payload` an access of one word.
inline void aim_payload(tlm::tlm_generic_payload& payload, Address address, bool write,
                        Word24& word) {
  payload.set_command(write ? tlm::TLM_WRITE_COMMAND : tlm::TLM_READ_COMMAND);
  payload.set_address(sc_dt::uint64{address} * kBytesPerWord);
  payload.set_data_ptr(reinterpret_cast<unsigned char*>(&word));
  payload.set_data_length(kBytesPerWord);
  payload.set_streaming_width(kBytesPerWord);
  payload.set_dmi_allowed(false);
  payload.set_response_status(tlm::TLM_INCOMPLETE_RESPONSE);
}

using TargetSocket =
    tlm::tlm_target_socket<32, tlm::tlm_base_protocol_types, 1, sc_core::SC_ZERO_OR_MORE_BOUND>;

class BusTarget : public tlm::tlm_fw_transport_if<> {
 public:
  explicit BusTarget(const char* name = "target") : socket(name) { socket.bind(*this); }

  /// Completes the transaction at once, through b_transport.
  tlm::tlm_sync_enum nb_transport_fw(tlm::tlm_generic_payload& payload, tlm::tlm_phase& phase,
                                     sc_core::sc_time& delay) override;
  /// Refuses, for all addresses.
  bool get_direct_mem_ptr(tlm::tlm_generic_payload&, tlm::tlm_dmi& dmi) override {
    dmi.init();
    return false;
  }

  TargetSocket socket;
};

/// Its socket may stay unbound.
class BusInitiator : public tlm::tlm_bw_transport_if<> {
 public:
  explicit BusInitiator(const char* name) : socket(name) { socket.bind(*this); }

  /// The RAM that starts at `address`, by DMI. The chip's RAM never moves.
  std::span<Word24> map(Address address);

  tlm::tlm_sync_enum nb_transport_bw(tlm::tlm_generic_payload&, tlm::tlm_phase&,
                                     sc_core::sc_time&) override {
    return tlm::TLM_COMPLETED;
  }
  void invalidate_direct_mem_ptr(sc_dt::uint64, sc_dt::uint64) override {}

  tlm::tlm_initiator_socket<32, tlm::tlm_base_protocol_types, 1, sc_core::SC_ZERO_OR_MORE_BOUND>
      socket;
};

}  // namespace earsim
