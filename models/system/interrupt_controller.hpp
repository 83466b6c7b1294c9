#pragma once

#include "models/system/peripheral.hpp"

namespace earsim {

class InterruptController : public Peripheral {
 public:
  InterruptController(const sc_core::sc_module_name& name, Context& context)
      : Peripheral(name, context, kIrqBase) {}

  void raise(int line, Cycles cycle);

 private:
  Word24 value(Address offset, Cycles cycle) const override;
  void write(Address offset, Word24 word, Cycles cycle) override;
};

}  // namespace earsim
