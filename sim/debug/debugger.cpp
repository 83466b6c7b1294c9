#include "sim/debug/debugger.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "isa/text/words.hpp"

namespace earsim::debug {
namespace {

constexpr int kPollMilliseconds = 20;

}  // namespace

Debugger::Debugger(Target target, std::function<bool()> interrupted)
    : target_(std::move(target)), sources_(target_.image), interrupted_([] { return false; }) {
  advance({Goal::Kind::kMoment, 0});
  interrupted_ = std::move(interrupted);
}

const Breakpoint* Debugger::hit() const {
  const auto found = std::ranges::find(breakpoints_, now_->breakpoint, &Breakpoint::id);
  return stop_ == Stop::kBreakpoint && found != breakpoints_.end() ? &*found : nullptr;
}

std::vector<Place> Debugger::statement() const {
  const Address pc = now_->sequencer.pc;
  std::vector<Place> levels = sources_.places(Space::kP, pc);
  if (stop_ == Stop::kEnd) return levels;  // A fault is in the instruction itself.
  if (const Breakpoint* breakpoint = hit()) {
    const auto level = std::ranges::find(levels, breakpoint->place);
    if (level != levels.end()) return {levels.begin(), level + 1};
  }
  return sources_.statement(pc);
}

const Breakpoint& Debugger::add(Breakpoint breakpoint, std::string_view condition) {
  if (triggers().size() + breakpoint.triggers.size() > kMostTriggers) {
    refuse(fmt::format("breakpoints may cover {} addresses in all", kMostTriggers));
  }
  std::optional<Condition> test;
  if (!trimmed(condition).empty()) {
    test = notation().condition(condition);
    breakpoint.description += fmt::format(" if {}", trimmed(condition));
  }
  breakpoint.id = ++last_id_;
  for (Trigger& trigger : breakpoint.triggers) {
    trigger.breakpoint = breakpoint.id;
    trigger.condition = test;
  }
  breakpoints_changed_ = true;
  return breakpoints_.emplace_back(std::move(breakpoint));
}

void Debugger::remove(int id) {
  if (std::erase_if(breakpoints_, [id](const Breakpoint& each) { return each.id == id; }) == 0) {
    refuse(fmt::format("there is no breakpoint {}", id));
  }
  breakpoints_changed_ = true;
}

std::vector<Trigger> Debugger::triggers() const {
  std::vector<Trigger> all;
  for (const Breakpoint& breakpoint : breakpoints_) {
    all.append_range(breakpoint.triggers);
  }
  return all;
}

void Debugger::resume() { advance({}); }

void Debugger::step(Core core, std::uint64_t count) {
  // Between two instructions, the first step only comes to the second of them.
  const auto ahead = [&](Moment kind) { return now_->kind == kind ? count : count - 1; };
  if (core == Core::kHear) {
    return advance({Goal::Kind::kHearStep, now_->hear_steps + ahead(Moment::kHearStep)});
  }
  advance({Goal::Kind::kInstruction, now_->instructions + ahead(Moment::kInstruction)});
}

void Debugger::step_over() {
  const Address pc = now_->sequencer.pc;
  const bool before_it = now_->kind == Moment::kInstruction;
  advance({Goal::Kind::kLeave, now_->sequencer.call_depth, pc,
           before_it ? sources_.statement_end(pc, statement()) : pc});
}

void Debugger::require_caller() const {
  if (now_->sequencer.call_depth == 0) refuse("the CFX is in no call and no interrupt");
}

void Debugger::step_out() {
  require_caller();
  advance({Goal::Kind::kLeave, now_->sequencer.call_depth - 1});
}

void Debugger::step_back(Core core, std::uint64_t count) {
  const bool of_hear = core == Core::kHear;
  const std::uint64_t begun = of_hear ? now_->hear_steps : now_->instructions;
  if (count > begun) return restart();
  adopt(replay_to(of_hear ? Goal::Kind::kHearStep : Goal::Kind::kInstruction, begun - count),
        false);
}

void Debugger::reverse() {
  if (breakpoints_.empty()) return restart();
  // The breakpoints may be newer than the past, so it is searched, a stretch at a time.
  std::optional<std::uint64_t> hit;
  for (std::uint64_t end = now_->moment; end > 0 && !hit;) {
    const std::uint64_t start = checkpoints_.latest_before({Goal::Kind::kMoment, end - 1});
    Replay search = checkpoints_.replay_from(start);
    run(search, {.kind = Goal::Kind::kMoment, .number = end, .heeds_breakpoints = false});
    if (search.snapshot().paused) return adopt(std::move(search), false);
    hit = checkpoints_.last_hit();
    end = start;
  }
  adopt(replay_to(Goal::Kind::kMoment, hit.value_or(0)), true);
}

void Debugger::restart() { adopt(replay_to(Goal::Kind::kMoment, 0), false); }

void Debugger::run_from_start() {
  adopt(replay_to(Goal::Kind::kMoment, 0), true);
  if (stop_ == Stop::kStart) resume();
}

void Debugger::run(Replay& replay, const Goal& goal) {
  bool interrupted = false;
  do {  // A replay takes new breakpoints only while it is stopped.
    breakpoints_changed_ = false;
    replay.resume(goal, triggers(), interrupted);
    while (!replay.wait(kPollMilliseconds)) {
      interrupted = interrupted || interrupted_();
      if (interrupted || breakpoints_changed_) replay.pause();
    }
    if (!replay.at_milestone()) continue;
    checkpoints_.add(replay);
    interrupted = interrupted || interrupted_();
  } while (replay.at_milestone() || (replay.snapshot().paused && !interrupted));
}

void Debugger::advance(const Goal& goal) {
  if (replay_.ended()) return;
  run(replay_, goal);
  arrive(true);
}

Replay Debugger::replay_to(Goal::Kind kind, std::uint64_t number) {
  const Goal goal{.kind = kind, .number = number, .heeds_breakpoints = false};
  Replay replay = checkpoints_.replay_from(checkpoints_.latest_before(goal));
  run(replay, goal);
  return replay;
}

void Debugger::adopt(Replay replay, bool heeded_breakpoints) {
  if (replay.snapshot().paused) {
    if (stop_ != Stop::kEnd) stop_ = Stop::kPause;
    return;
  }
  replay_ = std::move(replay);
  arrive(heeded_breakpoints);
}

void Debugger::arrive(bool heeded_breakpoints) {
  *now_ = replay_.snapshot();
  if (replay_.ended()) {
    stop_ = Stop::kEnd;
  } else if (now_->paused) {
    stop_ = Stop::kPause;
  } else if (heeded_breakpoints && now_->breakpoint != 0) {
    stop_ = Stop::kBreakpoint;
  } else {
    stop_ = now_->moment == 0 ? Stop::kStart : Stop::kStep;
  }
}

}  // namespace earsim::debug
