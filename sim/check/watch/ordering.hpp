// What the firmware can know of the progress of HEAR and the IOC: its side of happens-before.
//
// The main program and the interrupt handlers each know something. They learn from an interrupt,
// from a status register once they have taken a decision after reading it, and from each other. A
// handler knows what the main program does. The main program learns what the handlers know only by
// sleeping through one, or by reading what one wrote: that one happened to run tells it nothing.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "isa/memory_map.hpp"

namespace earsim::check {

struct Knowledge {
  std::uint64_t chains = 0;  ///< this many have ended, in the order of their launches
  Cycles ioc = 0;            ///< the IOC has done all its work up to this cycle

  void learn(const Knowledge& news) {
    chains = std::max(chains, news.chains);
    ioc = std::max(ioc, news.ioc);
  }
};

class Ordering {
 public:
  /// Of the code that is running.
  const Knowledge& known() const { return contexts_[in_handler() ? 1 : 0].known; }
  bool in_handler() const { return depth_ > 0; }
  /// The handlers know something that the running code does not.
  bool has_news() const { return has_news_; }

  void chain_ended() { ++chains_ended_; }
  void raised(int line, Cycles cycle);
  void woke();
  void interrupted(int line);
  /// `to_sleeper`: the handler returns to the instruction after the sleep that it ended.
  void returned(bool to_sleeper);
  /// The running code has read something that a handler wrote.
  void heard_from_handler();

  void device_written(Address address, std::int64_t value);
  void device_read(Address address, std::int64_t value, Cycles cycle);
  void decided() { running().known.learn(running().glimpsed); }

 private:
  struct Context {
    Knowledge known;
    Knowledge glimpsed;  ///< read from a status register, and not yet acted on
  };

  Context& running() { return contexts_[in_handler() ? 1 : 0]; }
  Knowledge news_of(std::uint32_t lines) const;

  std::array<Context, 2> contexts_;  ///< the main program, and all handlers
  int depth_ = 0;
  bool has_news_ = false;
  std::uint64_t chains_ended_ = 0;
  std::uint32_t enabled_ = 0;
  std::uint32_t pending_ = 0;
  /// What each pending line proves: no more than the first raising since it was cleared.
  std::array<Knowledge, kInterruptCount> news_;
  std::array<bool, kFifoCount> fifo_moved_by_handler_{};
};

}  // namespace earsim::check
