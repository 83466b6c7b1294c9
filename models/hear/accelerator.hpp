// HEAR in time: the queue of chains, and when each step begins and ends.
#pragma once

#include <optional>
#include <vector>

#include "models/fifo/fifo_controller.hpp"
#include "models/hear/step_runner.hpp"

namespace earsim {

class Accelerator : public Peripheral {
 public:
  Accelerator(const sc_core::sc_module_name& name, Context& context, const Image& image,
              InterruptController& interrupts, const FifoController& fifos);

  const HearState& state() const { return state_; }
  std::span<const Cycles> row_cycles() const { return row_cycles_; }
  void count(Counters& counters) const;

  BusInitiator memory{"memory"};

 private:
  void end_of_elaboration() override;
  Word24 value(Address offset, Cycles cycle) const override;
  void write(Address offset, Word24 word, Cycles cycle) override;
  void on_alarm(Cycles cycle) override;

  /// Goes on from `state_.step` to the next function, ending chains on the way.
  void advance(Cycles cycle);
  void begin_function(Cycles cycle);
  void end_function(Cycles cycle);
  void end_chain(Cycles cycle);

  const Image& image_;
  InterruptController& interrupts_;
  const FifoController& fifos_;
  std::optional<StepRunner> runner_;
  Delay jitter_;

  HearState state_;
  Cycles step_start_ = 0;
  Cycles cfx_busy_at_start_ = 0;
  std::uint64_t conflicts_paid_ = 0;

  std::vector<Cycles> row_cycles_;
  std::uint64_t chains_ = 0;
  Cycles overlap_cycles_ = 0;
};

}  // namespace earsim
