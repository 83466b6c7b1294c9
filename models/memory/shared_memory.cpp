#include "models/memory/shared_memory.hpp"

#include <cstring>

namespace earsim {

void SharedMemory::b_transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& /*delay*/) {
  if (payload.get_byte_enable_ptr() != nullptr) {
    return payload.set_response_status(tlm::TLM_BYTE_ENABLE_ERROR_RESPONSE);
  }
  if (payload.get_streaming_width() < payload.get_data_length()) {
    return payload.set_response_status(tlm::TLM_BURST_ERROR_RESPONSE);
  }
  payload.set_dmi_allowed(true);
  payload.set_response_status(transport_dbg(payload) > 0 ? tlm::TLM_OK_RESPONSE
                                                         : tlm::TLM_ADDRESS_ERROR_RESPONSE);
}

bool SharedMemory::get_direct_mem_ptr(tlm::tlm_generic_payload& /*payload*/, tlm::tlm_dmi& dmi) {
  dmi.set_dmi_ptr(reinterpret_cast<unsigned char*>(words_.data()));
  dmi.set_start_address(0);
  dmi.set_end_address(words_.size() * kBytesPerWord - 1);
  dmi.allow_read_write();
  return !words_.empty();
}

unsigned SharedMemory::transport_dbg(tlm::tlm_generic_payload& payload) {
  const sc_dt::uint64 address = payload.get_address();
  const unsigned bytes = payload.get_data_length();
  const bool whole_words = (address | bytes) % kBytesPerWord == 0;
  if (!whole_words || address + bytes > words_.size() * kBytesPerWord) return 0;

  const auto words = std::span(words_).subspan(address / kBytesPerWord, bytes / kBytesPerWord);
  if (payload.is_read()) std::memcpy(payload.get_data_ptr(), words.data(), bytes);
  if (payload.is_write()) {
    std::memcpy(words.data(), payload.get_data_ptr(), bytes);
    for (Word24& word : words) word = wrap_word(word);
  }
  return bytes;
}

}  // namespace earsim
