// What the counters do not tell: calls, inclusive cycles, and the cycles of each line.
#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <utility>
#include <vector>

#include "sim/profile/row_map.hpp"
#include "sim/run/result.hpp"
#include "sim/run/simulate.hpp"
#include "sim/run/steady_state.hpp"

namespace earsim {

/// Counts are means over the steady state, for each RunResult::unit_name().
struct CallProfile {
  double calls = 0;  ///< entries of an interrupt count too; on HEAR, steps
  CycleFigures inclusive;
};

struct SiteProfile {
  double executions = 0;
  double cycles = 0;
};

struct LineProfile {
  Place place;
  std::string function;
  SiteProfile sum;  ///< over all that the line assembled to
};

struct Profile {
  std::vector<CallProfile> cfx;  ///< by row, as is `hear`
  std::vector<CallProfile> hear;
  /// Each instruction and each step that ran.
  std::map<std::pair<Space, Address>, SiteProfile> sites;
  std::vector<LineProfile> lines;  ///< the dearest first

  const CallProfile& of(const CoreResult& core, const FunctionResult& function) const {
    return (core.name == "cfx" ? cfx : hear).at(function.row);
  }
};

class Profiler : public Observer {
 public:
  enum class Detail : std::uint8_t {
    kLines,  ///< no CallProfile
    kCalls,  ///< those too, for which calls and returns leave translated code
  };

  /// Adds itself to `options`.
  Profiler(const Design& design, const Image& image, SimulationOptions& options,
           Detail detail = Detail::kCalls);

  /// `result` is that of the run that it watched.
  Profile profile(const RunResult& result) const;

  unsigned interests() const override {
    return follows_calls_ ? kMarks | kActivity | kCalls : kActivity;
  }
  bool wants(const Mark& mark) const override;
  void start(Chip& chip) override;
  void finish() override { close(); }
  void mark(const Mark&, Cycles) override;
  void interrupted(int line, Cycles) override;
  void called(cfx::Flow flow, Address from, Address to, Cycles) override;
  void step_began(Address, const hear::Step&, std::span<const Extent>, Cycles cycle) override;
  void step_ended(Address step, int, Cycles cycle) override;

 private:
  /// Stands in `callers_` for an interrupt, whose cycles are not those of what it interrupted.
  static constexpr std::size_t kInterruptFrame = SIZE_MAX;

  void open();
  void close();
  /// Gives the cycles since the last call or return to their rows, and to those rows' callers.
  void settle();
  void add_calls(const RunResult& result, Profile& profile) const;

  struct StepTotals {
    std::uint64_t executions = 0;
    Cycles cycles = 0;
  };

  RowMap rows_;
  bool has_frames_;
  bool follows_calls_;
  Chip* chip_ = nullptr;
  bool closed_ = false;
  std::vector<std::size_t> callers_;
  std::span<const Cycles> cycles_;  ///< the chip's; this and the next four are by row
  std::vector<Cycles> settled_;
  std::vector<Cycles> gained_;
  std::vector<Cycles> inclusive_;
  std::vector<std::uint64_t> calls_;
  FrameCycles inclusive_frames_;
  std::vector<CfxCounts> at_opening_;  ///< by address
  std::vector<CfxCounts> at_closing_;
  Cycles step_start_ = 0;
  std::map<Address, StepTotals> steps_;
};

}  // namespace earsim
