#pragma once

#include "models/system/interrupt_controller.hpp"

namespace earsim {

class Timer : public Peripheral {
 public:
  Timer(const sc_core::sc_module_name& name, Context& context, InterruptController& interrupts)
      : Peripheral(name, context, kTimerBase, Turn::kTimer), interrupts_(interrupts) {}

 private:
  Word24 value(Address offset, Cycles cycle) const override {
    return wrap_word(static_cast<std::int64_t>(offset == kTimerPeriod ? period_ : cycle));
  }

  void write(Address /*offset*/, Word24 word, Cycles cycle) override {
    period_ = word & kWordMask;
    cancel_alarm();
    if (period_ > 0) set_alarm(cycle + period_);
  }

  void on_alarm(Cycles cycle) override {
    set_alarm(cycle + period_);
    interrupts_.raise(kIrqTimer, cycle);
  }

  InterruptController& interrupts_;
  Cycles period_ = 0;
};

}  // namespace earsim
