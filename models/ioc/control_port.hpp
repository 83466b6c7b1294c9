// The wearer's volume control and program button.
#pragma once

#include "models/system/interrupt_controller.hpp"

namespace earsim {

class ControlPort : public Peripheral {
 public:
  ControlPort(const sc_core::sc_module_name& name, Context& context,
              InterruptController& interrupts)
      : Peripheral(name, context, kControlBase), interrupts_(interrupts) {}

  /// Events are timed by the audio, which began in this cycle.
  void start(Cycles audio_start) {
    audio_start_ = audio_start;
    await_next();
  }

 private:
  Word24 value(Address offset, Cycles /*cycle*/) const override {
    return offset == kControlVolume ? volume_db_ : presses_;
  }

  void await_next() {
    const RunSetup& setup = context_.setup;
    if (next_ == setup.controls.size()) return;
    const Cycles offset =
        scale_up(setup.controls[next_].sample, context_.clock.hz(), setup.sample_rate);
    set_alarm(Turn::kControl, audio_start_ + std::max<Cycles>(offset, 1));
  }

  void on_alarm(Cycles cycle) override {
    const ControlEvent& event = context_.setup.controls[next_++];
    if (event.kind == ControlEvent::Kind::kVolume) {
      volume_db_ = event.volume_db;
    } else {
      presses_ = wrap_word(presses_ + 1);
    }
    await_next();
    interrupts_.raise(kIrqControl, cycle);
  }

  InterruptController& interrupts_;
  Cycles audio_start_ = 0;
  std::size_t next_ = 0;
  Word24 volume_db_ = 0;
  Word24 presses_ = 0;
};

}  // namespace earsim
