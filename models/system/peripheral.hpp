// The shell of every on-chip device: a window of registers on the bus, and one alarm.
#pragma once

#include <string>
#include <vector>

#include "isa/registers.hpp"
#include "models/system/bus_ports.hpp"
#include "models/system/context.hpp"

namespace earsim {

class Peripheral : public sc_core::sc_module, public BusTarget, private Agenda::Listener {
 public:
  /// Checks the access against isa/registers.hpp, then calls read() or write().
  void b_transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) override;
  unsigned transport_dbg(tlm::tlm_generic_payload& payload) override;

 protected:
  Peripheral(const sc_core::sc_module_name& name, Context& context, Address base);

  /// A register's value, with no side effect.
  virtual Word24 value(Address offset, Cycles cycle) const = 0;
  virtual Word24 read(Address offset, Cycles cycle) { return value(offset, cycle); }
  virtual void write(Address /*offset*/, Word24 /*word*/, Cycles /*cycle*/) {}

  /// From write(): the value makes no sense, which is a fault of the firmware.
  void refuse(std::string reason) { refusal_ = std::move(reason); }
  /// Asks for on_alarm() in that cycle, in place of any earlier alarm.
  void set_alarm(Turn turn, Cycles cycle) { context_.agenda.set(turn, *this, cycle); }

  Context& context_;

 private:
  const DeviceRegister* addressed(const tlm::tlm_generic_payload& payload) const;
  void fail(tlm::tlm_generic_payload& payload, const DeviceRegister& target,
            std::string_view reason);
  Cycles cycle_of(const CfxAccess* from_cfx, const sc_core::sc_time& delay) const {
    return from_cfx != nullptr ? from_cfx->cycle : context_.clock.cycle_after(delay);
  }

  std::vector<const DeviceRegister*> registers_;  ///< by offset
  Address base_;
  std::string refusal_;
};

}  // namespace earsim
