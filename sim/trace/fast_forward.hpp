// Runs translated code until a trace is about to begin, so that late frames come quickly.
#pragma once

#include <cstdint>

#include "sim/run/simulate.hpp"

namespace earsim {

class FastForward : public Observer {
 public:
  /// Adds itself to `options`. Observers hear of no instruction until shortly before that frame.
  FastForward(const Framing& framing, std::uint64_t frame, SimulationOptions& options);

  unsigned interests() const override { return 0; }
  void start(Chip& chip) override;

 private:
  Chip* chip_ = nullptr;
  std::int64_t words_left_;
};

}  // namespace earsim
