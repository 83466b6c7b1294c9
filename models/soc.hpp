// The whole chip as a SystemC module, for run_chip() and for platforms of your own.
#pragma once

#include <memory>
#include <systemc>
#include <tlm>

#include "models/chip.hpp"

namespace earsim {

/// On both sockets a word takes four bytes, in the host's order and sign-extended. Any of the
/// ports may be left unbound.
class Soc : public sc_core::sc_module {
 public:
  /// The image, which must fit the chip, and what `setup` points to outlive the module.
  Soc(const sc_core::sc_module_name& name, const ChipConfig& config, const Image& image,
      const RunSetup& setup);
  ~Soc() override;

  /// From the start of simulation on.
  Chip& chip();
  /// Notified when the audio has drained, or firmware halts or faults. The chip then stays still;
  /// it does not stop the kernel.
  const sc_core::sc_event& finished() const;

  /// The CFX's accesses from X:kExternalBase on, with that as address 0. It waits for each.
  tlm::tlm_initiator_socket<32, tlm::tlm_base_protocol_types, 1, sc_core::SC_ZERO_OR_MORE_BOUND>
      external{"external"};
  /// Shared RAM (also by DMI) and the device registers, at four times their X addresses.
  tlm::tlm_target_socket<32, tlm::tlm_base_protocol_types, 1, sc_core::SC_ZERO_OR_MORE_BOUND> host{
      "host"};
  /// A rising edge raises IRQ_EXTERNAL.
  sc_core::sc_port<sc_core::sc_signal_in_if<bool>, 1, sc_core::SC_ZERO_OR_MORE_BOUND> interrupt{
      "interrupt"};

 private:
  class Blocks;

  void start_of_simulation() override;
  void on_interrupt();
  void on_finished();

  std::unique_ptr<Blocks> blocks_;
};

}  // namespace earsim
