// The checks on what HEAR and the FIFOs do with memory.
#pragma once

#include <array>
#include <vector>

#include "sim/check/watch/shadow_memory.hpp"

namespace earsim::check {

class DeviceChecks {
 public:
  DeviceChecks(const ProgramMap& map, Log& log, Flaws& flaws, ShadowMemory& memory,
               const Chip& chip)
      : map_(map), log_(log), flaws_(flaws), memory_(memory), chip_(chip) {}

  void step_began(Address address, const hear::Step& step);
  void step_ended(Address address, int saturations);
  void fifo_changed(const FifoEvent& event);
  void fifo_missed(const FifoEvent& event);

  /// By word of shared RAM.
  const std::vector<std::uint64_t>& step_counts() const { return step_counts_; }

 private:
  /// The instructions that last added words to a FIFO and took some, or else set it up.
  struct Servers {
    Address producer = 0;
    Address consumer = 0;
  };

  bool check_fit(Code code, std::string_view verb, const Extent& run, BufferId meant);

  const ProgramMap& map_;
  Log& log_;
  Flaws& flaws_;
  ShadowMemory& memory_;
  const Chip& chip_;
  std::array<Servers, kFifoCount> servers_;
  std::vector<std::uint64_t> step_counts_ = std::vector<std::uint64_t>(kMaxSharedWords);
  const hear::Function* function_ = nullptr;  ///< of the step in progress
  Address output_ = 0;                        ///< its first word of output
};

}  // namespace earsim::check
