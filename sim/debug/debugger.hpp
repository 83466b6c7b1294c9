// The debugger that both front ends drive. To go back, it runs again from a checkpoint to an
// earlier moment. The chip cannot be changed from here, which is what keeps every such run the
// same.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "sim/debug/checkpoints.hpp"
#include "sim/debug/notation.hpp"

namespace earsim::debug {

enum class Core : std::uint8_t { kCfx, kHear };
enum class Stop : std::uint8_t { kStart, kStep, kBreakpoint, kPause, kEnd };

class Debugger {
 public:
  /// Stops before the first instruction. `interrupted` is asked many times a second while the
  /// chip runs; it may change breakpoints, and do nothing else.
  Debugger(Target target, std::function<bool()> interrupted);

  const Image& image() const { return target_.image; }
  const SourceMap& sources() const { return sources_; }
  Notation notation() const { return {image(), sources_, *now_}; }

  const Snapshot& now() const { return *now_; }
  Stop stop() const { return stop_; }
  /// At the end: why the run failed, or "".
  const std::string& failure() const { return replay_.failure(); }
  /// The breakpoint that caused this stop, unless it is deleted.
  const Breakpoint* hit() const;
  /// The line that the CFX is at, after the macro calls that it is inside.
  std::vector<Place> statement() const;

  /// `condition` may be empty. Throws InputError.
  const Breakpoint& add(Breakpoint breakpoint, std::string_view condition);
  void remove(int id);
  const std::vector<Breakpoint>& breakpoints() const { return breakpoints_; }

  // A move forward ends early at a breakpoint, and does nothing at the end of the run.
  void resume();
  /// By instructions, or by steps of chains.
  void step(Core core, std::uint64_t count);
  /// Over a call or a macro, and over any interrupt.
  void step_over();
  void step_out();
  /// Throws InputError if there is nothing to step out of.
  void require_caller() const;

  // A move back that is interrupted leaves the debugger where it was.
  void step_back(Core core, std::uint64_t count);
  /// To the latest earlier hit of a breakpoint, or else to the start.
  void reverse();
  void restart();
  /// From the start to the first hit, which may be the first instruction.
  void run_from_start();

 private:
  void run(Replay& replay, const Goal& goal);
  void advance(const Goal& goal);
  Replay replay_to(Goal::Kind kind, std::uint64_t number);
  void adopt(Replay replay, bool heeded_breakpoints);
  void arrive(bool heeded_breakpoints);
  std::vector<Trigger> triggers() const;

  Target target_;
  SourceMap sources_;
  std::function<bool()> interrupted_;
  std::vector<Breakpoint> breakpoints_;
  int last_id_ = 0;
  bool breakpoints_changed_ = false;
  Checkpoints checkpoints_{target_};
  Replay replay_ = checkpoints_.replay_from(0);
  std::unique_ptr<Snapshot> now_ = std::make_unique<Snapshot>();  ///< a copy, steady during a run
  Stop stop_ = Stop::kStart;
};

}  // namespace earsim::debug
