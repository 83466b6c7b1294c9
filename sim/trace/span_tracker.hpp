// Turns a run into spans of time: what each unit worked on, from when to when.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sim/profile/row_map.hpp"
#include "sim/trace/frame_window.hpp"

namespace earsim {

enum class Track : std::uint8_t {
  kIoc,    ///< the blocks of input being collected
  kCfx,    ///< by row of the profile; the gaps are sleep
  kCalls,  ///< handlers and routines, nested
  kHear,   ///< by row of the profile
  kChains,
};

struct TimeSpan {
  Track track = Track::kCfx;
  std::string_view name;  ///< valid for as long as the tracker is
  Cycles begin = 0;
  Cycles end = 0;
};

class SpanTracker : public Observer {
 public:
  SpanTracker(const Image& image, const FrameWindow& window);

  unsigned interests() const override { return kActivity | kCalls | kInstructions; }
  void start(Chip& chip) override;
  void finish() override;
  void instruction(Address address, Cycles cycle) override { enter_row_of(address, cycle); }
  void retired(Address, bool, Cycles cycle) override { cfx_end_ = cycle; }
  void interrupted(int line, Cycles cycle) override;
  void slept(Cycles cycle) override { leave_row(cycle); }
  void called(cfx::Flow flow, Address from, Address to, Cycles cycle) override;
  void step_began(Address, const hear::Step&, std::span<const Extent>, Cycles cycle) override;
  void step_ended(Address step, int, Cycles cycle) override;
  void chain_ended(Address chain, Cycles cycle) override;
  void fifo(const FifoEvent& event, Cycles cycle) override;

 protected:
  /// Gets each span when it has ended, cut to the window.
  virtual void span(const TimeSpan& span) = 0;

  const FrameWindow& window() const { return window_; }
  Chip& chip() const { return *chip_; }

 private:
  void emit(TimeSpan whole);
  void enter_row_of(Address address, Cycles cycle);
  void leave_row(Cycles cycle);
  void leave_call(Cycles cycle);
  void leave_all_calls(Cycles cycle);

  RowMap rows_;
  FrameWindow window_;
  Chip* chip_ = nullptr;
  std::map<Address, std::string> routine_names_;
  std::map<Address, std::string> chain_names_;
  std::vector<std::string> handler_names_;

  static constexpr std::size_t kAsleep = SIZE_MAX;
  std::size_t cfx_row_ = kAsleep;
  Cycles cfx_begin_ = 0;
  Cycles cfx_end_ = 0;
  std::vector<TimeSpan> calls_;
  Cycles step_begin_ = 0;
  std::optional<Cycles> chain_begin_;
  Cycles block_begin_ = 0;
};

}  // namespace earsim
