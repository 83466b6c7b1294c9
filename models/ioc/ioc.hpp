// The input/output controller: moves audio between the converters and the FIFOs, a block at a time.
// It also times the run, which lasts as long as the audio and the draining after it.
#pragma once

#include <array>
#include <functional>
#include <optional>
#include <vector>

#include "models/fifo/fifo_controller.hpp"
#include "models/ioc/control_port.hpp"

namespace earsim {

class Ioc : public Peripheral {
 public:
  /// `cores_idle` tells whether neither core has anything to do.
  Ioc(const sc_core::sc_module_name& name, Context& context, InterruptController& interrupts,
      FifoController& fifos, ControlPort& controls, std::function<bool()> cores_idle);

  std::optional<Cycles> audio_start() const { return audio_start_; }
  void count(SystemCounts& counts) const;

 private:
  void start_of_simulation() override;
  Word24 value(Address offset, Cycles cycle) const override;
  void write(Address offset, Word24 word, Cycles cycle) override;
  void on_alarm(Cycles cycle) override;

  void start_audio(Cycles cycle);
  void begin_block(Cycles cycle);
  void end_block(Cycles cycle);
  void deliver(std::size_t samples, Cycles cycle);
  bool output_waiting() const;

  InterruptController& interrupts_;
  FifoController& fifos_;
  ControlPort& controls_;
  std::function<bool()> cores_idle_;
  std::array<Word24, kIocInput0Fifo + kInputCount> settings_{};  ///< the registers, by offset

  std::optional<Cycles> audio_start_;
  std::uint64_t samples_ = 0;  ///< sample periods up to the end of the present block
  bool exhausted_ = false;     ///< the last samples have been delivered
  Cycles input_end_ = 0;
  std::vector<Word24> captured_;
  std::vector<Word24> block_;  ///< of one channel; its size is that of the present block
  std::uint64_t input_samples_ = 0;
  std::uint64_t output_samples_ = 0;
};

}  // namespace earsim
