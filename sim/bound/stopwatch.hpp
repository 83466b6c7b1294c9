// The longest run of each function and chain that a simulation shows, measured as bounds are.
#pragma once

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "models/chip.hpp"
#include "sim/bound/outline.hpp"

namespace earsim::bound {

struct Observed {
  std::uint64_t runs = 0;  ///< that ended
  Cycles worst = 0;
};

class Stopwatch : public Observer {
 public:
  explicit Stopwatch(const Image& image);

  /// In the order of find_bounds().
  const std::vector<Observed>& observed() const { return observed_; }

  unsigned interests() const override { return kInstructions | kActivity; }
  void start(Chip& chip) override { chip_ = &chip; }
  void interrupted(int line, Cycles cycle) override;
  void instruction(Address address, Cycles cycle) override;
  void retired(Address address, bool taken, Cycles cycle) override;
  void step_began(Address step, const hear::Step&, std::span<const Extent>, Cycles cycle) override;
  void chain_ended(Address chain, Cycles cycle) override;

 private:
  /// A call, or an interrupt.
  struct Frame {
    bool is_interrupt = false;
    Cycles cycles = 0;
    Address previous = kAddressLimit;
    /// Functions entered, each with the cycles until then. Jumps make more than one.
    std::vector<std::pair<std::size_t, Cycles>> entered;
  };

  void note(std::size_t index, Cycles cycles);

  const Image& image_;
  Outline outline_;
  Chip* chip_ = nullptr;
  std::vector<Observed> observed_;
  std::vector<Frame> frames_{1};
  Cycles instruction_start_ = 0;
  std::optional<Cycles> chain_start_;
};

}  // namespace earsim::bound
