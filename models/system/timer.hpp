#pragma once

#include "models/system/interrupt_controller.hpp"

namespace earsim {

class Timer : public Peripheral {
 public:
  Timer(const sc_core::sc_module_name& name, Context& context, InterruptController& interrupts)
      : Peripheral(name, context, kTimerBase), interrupts_(interrupts) {}

  bool will_wake_cfx() const {
    return period_ > 0 && (context_.lines.enabled >> kIrqTimer & 1) != 0;
  }

 private:
  Word24 value(Address offset, Cycles cycle) const override {
    return wrap_word(static_cast<std::int64_t>(offset == kTimerPeriod ? period_ : cycle));
  }

  void write(Address /*offset*/, Word24 word, Cycles cycle) override {
    period_ = word & kWordMask;
    set_alarm(Turn::kTimer, period_ > 0 ? cycle + period_ : Agenda::kNever);
  }

  void on_alarm(Cycles cycle) override {
    set_alarm(Turn::kTimer, cycle + period_);
    interrupts_.raise(kIrqTimer, cycle);
  }

  InterruptController& interrupts_;
  Cycles period_ = 0;
};

}  // namespace earsim
