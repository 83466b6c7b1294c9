#include "sim/profile/profiler.hpp"

#include <algorithm>
#include <functional>
#include <tuple>

namespace earsim {
namespace {

std::vector<LineProfile> lines_of(const Image& image, const RowMap& rows, const Profile& profile) {
  // A macro's line may serve several functions, and is listed for each.
  std::map<std::tuple<std::string, int, std::string>, SiteProfile> sums;
  for (const SourceLine& line : image.lines) {
    const auto site = profile.sites.find({line.space, line.address});
    if (site == profile.sites.end()) continue;
    SiteProfile& sum =
        sums[{line.place.source, line.place.line, rows.name_at(line.space, line.address)}];
    sum.executions += site->second.executions;
    sum.cycles += site->second.cycles;
  }
  std::vector<LineProfile> lines;
  for (const auto& [key, sum] : sums) {
    const auto& [source, line, function] = key;
    const Place place{source, line};
    lines.push_back({place, function, sum});
  }
  std::ranges::stable_sort(lines, std::greater(),
                           [](const LineProfile& line) { return line.sum.cycles; });
  return lines;
}

}  // namespace

Profiler::Profiler(const Design& design, const Image& image, SimulationOptions& options,
                   Detail detail)
    : rows_(image),
      has_frames_(design.framing.has_frames()),
      follows_calls_(detail == Detail::kCalls),
      settled_(rows_.cfx_names.size()),
      gained_(settled_),
      inclusive_(settled_),
      calls_(settled_.size()),
      inclusive_frames_(inclusive_) {
  options.observers.push_back(this);
  options.on_steady = [this](bool begins) { begins ? open() : close(); };
}

bool Profiler::wants(const Mark& mark) const {
  return has_frames_ && mark.kind == Mark::Kind::kFrameDone;
}

void Profiler::start(Chip& chip) {
  chip_ = &chip;
  cycles_ = chip.cfx_cycles();
}

void Profiler::open() {
  settle();
  inclusive_frames_.restart();
  std::ranges::fill(calls_, 0);
  steps_.clear();
  at_opening_ = chip_->counts_by_address();
}

void Profiler::close() {
  if (std::exchange(closed_, true)) return;
  settle();
  inclusive_frames_.extend_last_frame();
  at_closing_ = chip_->counts_by_address();
  at_opening_.resize(at_closing_.size());
}

void Profiler::settle() {
  Cycles total = 0;
  for (std::size_t row = 0; row < settled_.size(); ++row) {
    gained_[row] = cycles_[row] - std::exchange(settled_[row], cycles_[row]);
    total += gained_[row];
  }
  // A row that is on the stack gets all the cycles, and once, however often it is there.
  for (auto caller = callers_.rbegin(); caller != callers_.rend() && *caller != kInterruptFrame;
       ++caller) {
    gained_[*caller] = total;
  }
  for (std::size_t row = 0; row < settled_.size(); ++row) inclusive_[row] += gained_[row];
}

void Profiler::mark(const Mark& /*mark*/, Cycles /*cycle*/) {
  if (closed_) return;
  settle();
  inclusive_frames_.end_frame();
}

void Profiler::interrupted(int line, Cycles /*cycle*/) {
  if (closed_ || !follows_calls_) return;
  settle();
  callers_.push_back(kInterruptFrame);
  ++calls_[rows_.cfx_row(kFirstVector + line)];
}

void Profiler::called(cfx::Flow flow, Address from, Address to, Cycles /*cycle*/) {
  if (closed_) return;
  settle();
  if (flow != cfx::Flow::kCall) return callers_.pop_back();
  callers_.push_back(rows_.cfx_row(from));
  if (rows_.cfx_row(to) != callers_.back()) ++calls_[rows_.cfx_row(to)];
}

void Profiler::step_began(Address /*address*/, const hear::Step& /*step*/,
                          std::span<const Extent> /*extents*/, Cycles cycle) {
  step_start_ = cycle;
}

void Profiler::step_ended(Address step, int /*saturations*/, Cycles cycle) {
  if (closed_) return;
  StepTotals& totals = steps_[step];
  ++totals.executions;
  totals.cycles += cycle - step_start_;
}

void Profiler::add_calls(const RunResult& result, Profile& profile) const {
  const CoreCycles inclusive = inclusive_frames_.named(rows_.cfx_names);
  for (std::size_t row = 0; row < calls_.size(); ++row) {
    profile.cfx.push_back(
        {result.per_unit(calls_[row]), cycle_figures(inclusive.rows[row], result)});
  }
  const Outcome& outcome = result.outcome;
  for (std::size_t row = 0; row < outcome.hear.rows.size(); ++row) {
    profile.hear.push_back({result.per_unit(outcome.steady.counters.hear[row].steps),
                            cycle_figures(outcome.hear.rows[row], result)});
  }
}

Profile Profiler::profile(const RunResult& result) const {
  Profile profile;
  if (follows_calls_) add_calls(result, profile);
  const auto add_site = [&](Space space, Address address, std::uint64_t times, Cycles cycles) {
    if (cycles == 0) return;
    profile.sites[{space, address}] = {result.per_unit(times), result.per_unit(cycles)};
  };
  for (Address address = 0; address < at_closing_.size(); ++address) {
    add_site(Space::kP, address,
             at_closing_[address].instructions - at_opening_[address].instructions,
             at_closing_[address].cycles - at_opening_[address].cycles);
  }
  for (const auto& [address, step] : steps_) {
    add_site(Space::kX, address, step.executions, step.cycles);
  }
  profile.lines = lines_of(result.image, rows_, profile);
  return profile;
}

}  // namespace earsim
