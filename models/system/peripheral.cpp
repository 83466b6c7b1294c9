#include "models/system/peripheral.hpp"

#include <cstring>

namespace earsim {

Peripheral::Peripheral(const sc_core::sc_module_name& name, Context& context, Address base)
    : sc_module(name), context_(context), base_(base) {
  for (Address offset = 0; offset < kDeviceWords; ++offset) {
    registers_.push_back(find_device_register(base + offset));
  }
}

const DeviceRegister* Peripheral::addressed(const tlm::tlm_generic_payload& payload) const {
  const bool one_word = payload.get_data_length() == kBytesPerWord &&
                        payload.get_address() % kBytesPerWord == 0 &&
                        payload.get_byte_enable_ptr() == nullptr;
  const sc_dt::uint64 offset = payload.get_address() / kBytesPerWord;
  return one_word && offset < registers_.size() ? registers_[offset] : nullptr;
}

void Peripheral::b_transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) {
  using enum DeviceRegister::Access;
  const DeviceRegister* target = addressed(payload);
  if (target == nullptr) return payload.set_response_status(tlm::TLM_ADDRESS_ERROR_RESPONSE);

  auto* from_cfx = payload.get_extension<CfxAccess>();
  const Cycles cycle = cycle_of(from_cfx, delay);
  if (from_cfx == nullptr) context_.disturbed.notify();
  Word24 word = 0;
  if (target->access == (payload.is_write() ? kRead : kWrite)) {
    return fail(payload, *target,
                payload.is_write() ? "it can only be read" : "it can only be written");
  }
  if (payload.is_write()) {
    std::memcpy(&word, payload.get_data_ptr(), sizeof word);
    write(target->address - base_, wrap_word(word), cycle);
  } else if (payload.is_read()) {
    word = read(target->address - base_, cycle);
    std::memcpy(payload.get_data_ptr(), &word, sizeof word);
  }
  if (!refusal_.empty()) return fail(payload, *target, refusal_);
  payload.set_response_status(tlm::TLM_OK_RESPONSE);
}

[[gnu::cold]] void Peripheral::fail(tlm::tlm_generic_payload& payload, const DeviceRegister& target,
                                    std::string_view reason) {
  if (auto* from_cfx = payload.get_extension<CfxAccess>()) {
    from_cfx->refusal = target.name + ": " + std::string(reason);
  }
  refusal_.clear();
  payload.set_response_status(tlm::TLM_COMMAND_ERROR_RESPONSE);
}

unsigned Peripheral::transport_dbg(tlm::tlm_generic_payload& payload) {
  const DeviceRegister* target = addressed(payload);
  if (target == nullptr || !payload.is_read()) return 0;
  const Cycles cycle = cycle_of(payload.get_extension<CfxAccess>(), sc_core::SC_ZERO_TIME);
  const Word24 word = value(target->address - base_, cycle);
  std::memcpy(payload.get_data_ptr(), &word, sizeof word);
  return sizeof word;
}

}  // namespace earsim
