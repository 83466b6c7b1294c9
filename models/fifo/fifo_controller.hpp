// The FIFOs: rings in shared RAM, with their pointers kept in hardware.
#pragma once

#include <array>
#include <span>

#include "models/system/interrupt_controller.hpp"

namespace earsim {

class FifoController : public Peripheral {
 public:
  FifoController(const sc_core::sc_module_name& name, Context& context,
                 InterruptController& interrupts)
      : Peripheral(name, context, kFifoBase), interrupts_(interrupts) {}

  /// For the IOC. Words that do not fit are lost, and words that are missing read as 0.
  void put_block(int fifo, std::span<const Word24> words, Cycles cycle);
  void take_block(int fifo, std::span<Word24> words, Cycles cycle);

  const FifoState& state(int fifo) const { return fifos_[fifo]; }
  std::span<const FifoState, kFifoCount> states() const { return fifos_; }
  void count(SystemCounts& counts) const;

  BusInitiator memory{"memory"};

 private:
  void end_of_elaboration() override { shared_ = memory.map(kSharedBase); }
  Word24 value(Address offset, Cycles cycle) const override;
  Word24 read(Address offset, Cycles cycle) override;
  void write(Address offset, Word24 word, Cycles cycle) override;

  void configure(int fifo, Word24 start, Word24 size, Cycles cycle);
  /// With `words` null, only the pointers move.
  void put(int fifo, Address count, const Word24* words, bool by_ioc, Cycles cycle);
  void take(int fifo, Address count, Word24* words, bool by_ioc, Cycles cycle);
  Word24* at(Address address) const { return shared_.data() + (address - kSharedBase); }
  bool observed() const { return !context_.observers.activity.empty(); }
  /// Tells of words that moved, and then of any that were `missed`.
  void report(FifoEvent event, Address missed, Cycles cycle);

  InterruptController& interrupts_;
  std::span<Word24> shared_;
  std::array<FifoState, kFifoCount> fifos_;
  std::uint64_t words_moved_ = 0;
  std::uint64_t overruns_ = 0;
  std::uint64_t underruns_ = 0;
};

}  // namespace earsim
