// The CFX as a SystemC module. It runs ahead of the kernel up to the next pending event, since
// nothing can affect it before that.
#pragma once

#include <optional>

#include "models/cfx/core.hpp"
#include "models/system/interrupt_controller.hpp"

namespace earsim::cfx {

class Processor : public sc_core::sc_module, private DeviceBus {
 public:
  Processor(const sc_core::sc_module_name& name, Context& context, const Image& image,
            InterruptController& interrupts);
  ~Processor() override;

  /// From the end of elaboration on.
  Core& core() { return *core_; }
  const Core& core() const { return *core_; }
  std::optional<Word24> peek_device(Address address);

  BusInitiator bus{"bus"};

 private:
  void end_of_elaboration() override;
  void execute();
  Cycles horizon() const;
  Reply access(Address address, bool write, Word24& word, Cycles cycle) override;

  Context& context_;
  const Image& image_;
  InterruptController& interrupts_;
  std::optional<Core> core_;
  Refusal refusal_;
  tlm::tlm_generic_payload payload_;
};

}  // namespace earsim::cfx
