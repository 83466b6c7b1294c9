// The debugger's half inside a simulation: it counts moments, and holds the chip still at one.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "sim/debug/state.hpp"

namespace earsim::debug {

class Tracker : public Observer {
 public:
  /// `wait` is called with a snapshot or a milestone in the mailbox, and returns with new orders
  /// there. The snapshot of the end is left there without a call.
  Tracker(Mailbox& mailbox, std::function<void()> wait);

  unsigned interests() const override { return kMarks | kActivity | kInstructions; }
  void start(Chip& chip) override;
  void finish() override;
  bool wants(const Mark& mark) const override { return mark.kind == Mark::Kind::kFrameDone; }
  void mark(const Mark& mark, Cycles cycle) override;
  void instruction(Address address, Cycles cycle) override;
  void accessed(Space space, Address address, bool write, std::int64_t value) override;
  void retired(Address address, bool taken, Cycles cycle) override;
  void step_began(Address address, const hear::Step& step, std::span<const Extent> extents,
                  Cycles cycle) override;
  void step_ended(Address address, int saturations, Cycles cycle) override;
  void fifo(const FifoEvent& event, Cycles cycle) override;

 private:
  struct Touch {
    const Trigger* trigger;
    Access access;
  };

  void take_orders();
  void touch(Access access, Address words);
  void reach(Moment kind, Address address, Cycles cycle);
  void report(bool at_milestone);
  void find_hit(Moment kind, Address address);
  bool holds(const Trigger& trigger) const;
  bool is_goal(Moment kind, Address address) const;
  void take_snapshot(Moment kind);

  Mailbox& mailbox_;
  Snapshot& now_;
  Position position_;  ///< kept out of the mailbox, which other runs use while this one waits
  std::function<void()> wait_;
  Chip* chip_ = nullptr;
  std::vector<Trigger> stops_;
  std::vector<Trigger> watches_;
  std::vector<std::uint8_t> has_stop_;  ///< by program address, to pass most instructions quickly
  std::vector<Touch> touches_;          ///< since the last moment
  std::vector<Extent> extents_;         ///< of the running step
  bool audio_began_ = false;
  bool frame_began_ = false;
  std::optional<Address> executing_;
  std::optional<Address> launched_step_;  ///< begun in the middle of an instruction
};

}  // namespace earsim::debug
