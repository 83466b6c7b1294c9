// The CFX as a SystemC module, with the chip's one thread. That runs the core up to each alarm of
// the devices, and runs both ahead of the kernel up to the next event outside the chip, since
// nothing can affect them before that. It lets the kernel catch up for blocks of audio.
#pragma once

#include <optional>

#include "models/cfx/core.hpp"
#include "models/system/bus_ports.hpp"
#include "models/system/context.hpp"

namespace earsim::cfx {

class Processor : public sc_core::sc_module, private DeviceBus {
 public:
  Processor(const sc_core::sc_module_name& name, Context& context, const Image& image);
  ~Processor() override;

  /// From the end of elaboration on.
  Core& core() { return *core_; }
  const Core& core() const { return *core_; }
  std::optional<Word24> peek_device(Address address, Cycles cycle);

  BusInitiator bus{"bus"};

 private:
  void end_of_elaboration() override;
  void execute();
  void run_ahead();
  void look_outside();
  Cycles limit() const;
  Reply access(Address address, bool write, Word24& word, Cycles cycle) override;
  Reply access_outside(Address address, Cycles cycle);
  Reply failure(Address address);

  Context& context_;
  const Image& image_;
  std::optional<Core> core_;
  Cycles outside_ = 0;       ///< the first cycle that an event outside the chip may affect
  Cycles synchronised_ = 0;  ///< the cycle that the kernel has reached
  tlm::tlm_blocking_transport_if<>* transport_ = nullptr;  ///< of the bus, found once
  CfxAccess extension_;
  tlm::tlm_generic_payload payload_;
};

}  // namespace earsim::cfx
