#include "sim/bound/explorer.hpp"

#include <algorithm>

namespace earsim::bound {
namespace {

/// Past either of these, what differs from pass to pass is forgotten, so that a loop settles.
constexpr std::uint32_t kPatientPasses = 4096;
constexpr std::uint64_t kPatientSteps = 1'000'000;
constexpr std::uint64_t kMostSteps = 5'000'000;
/// 2^48 cycles are over three years at 2.56 MHz, and leave room for sums.
constexpr Cycles kMostCycles = Cycles{1} << 48;
constexpr std::size_t kMostJumpEntries = 8;
/// A load of HEAR_BUSY, its test, and the jump that depends on it.
constexpr Address kPollInstructions = 3;

}  // namespace

void Worst::include(const Worst& other) {
  cost.raise_to(other.cost);
  if (!obstacle) obstacle = other.obstacle;
  reached |= other.reached;
}

Explorer::Explorer(const ChipConfig& config, const Outline& outline, Stepper& stepper)
    : calls(outline.functions().size()),
      jump_entries(outline.functions().size()),
      config_(config),
      outline_(outline),
      stepper_(stepper),
      branch_(Cost{1, 1} * config.cfx.branch_cycles) {}

void Explorer::merge(Path& into, const Path& path) {
  into.knowledge.join(path.knowledge);
  into.cost.raise_to(path.cost);
  // The fewer jumps back, the more passes are left.
  for (auto& [loop, count] : into.jumps_back) {
    const auto other =
        std::ranges::find(path.jumps_back, loop, [](auto& each) { return each.first; });
    count = other == path.jumps_back.end() ? 0 : std::min(count, other->second);
  }
}

void Explorer::merge(std::optional<Path>& into, const Path& path) {
  if (into) return merge(*into, path);
  into = path;
}

void Explorer::obstruct(Region& region, Address address, const char* cause) {
  std::optional<Obstacle>& obstacle = region.activation.worst.obstacle;
  if (!obstacle) obstacle = {address, cause};
}

void Explorer::give_up(Region& region, Address address, const char* cause) {
  obstruct(region, address, cause);
  lost_track = true;
}

Worst Explorer::explore(Address start, const Knowledge& knowledge) {
  steps_ = 0;
  return run_call(start, knowledge).worst;
}

Explorer::Activation Explorer::run_call(Address start, const Knowledge& knowledge) {
  Activation activation{{.reached = true}};
  Region region{activation};
  active_calls_.push_back(start);
  run_region(region, start, {knowledge});
  active_calls_.pop_back();
  return activation;
}

void Explorer::wait(Region& region, const Turn& turn, Region::Waiting waiting) {
  const auto other = region.waiting.find(turn);
  if (other != region.waiting.end()) return merge(other->second.path, waiting.path);
  region.waiting.emplace(turn, std::move(waiting));
}

void Explorer::run_region(Region& region, Address start, Path path) {
  wait(region, {}, {start, std::move(path)});
  while (!region.waiting.empty()) {
    auto next = region.waiting.extract(region.waiting.begin());
    auto& [address, taken, loop] = next.mapped();
    if (loop && !starts_another_pass(region, next.key(), *loop, taken)) continue;
    while (execute(region, address, taken) && arrive(region, address, address + 1, taken)) {
      const Turn turn{2 * ++address, 0};
      if (region.waiting.empty() || turn < region.waiting.begin()->first) continue;
      wait(region, turn, {address, std::move(taken)});
      break;
    }
  }
}

bool Explorer::starts_another_pass(Region& region, const Turn& turn, const JumpLoop& loop,
                                   Path& path) {
  auto entry = std::ranges::find(path.jumps_back, loop, [](auto& each) { return each.first; });
  if (entry == path.jumps_back.end()) entry = path.jumps_back.emplace(entry, loop, 0);
  const std::uint32_t count = ++entry->second;
  if (loop.bound) {
    // Passes that only the bound tells apart must not look like an inner loop's standing still.
    for (auto& [inner, jumps] : path.jumps_back) {
      if (!inner.bound && loop.contains(inner.first) && loop.contains(inner.last)) jumps = 0;
    }
    return count <= *loop.bound;
  }
  Knowledge& last = region.last_pass[turn];
  if (count > 1 && (count > kPatientPasses || steps_ > kPatientSteps)) path.knowledge.join(last);
  if (count > 1 && path.knowledge == last) {
    obstruct(region, loop.last,
             "nothing known ends the loop that this jump closes; if it does end, put .bound before "
             "the jump");
    return false;
  }
  last = path.knowledge;
  return true;
}

bool Explorer::arrive(Region& region, Address from, Address to, Path& path) {
  // A bound holds afresh each time that control enters its loop.
  std::erase_if(path.jumps_back,
                [&](const auto& each) { return each.first.bound && !each.first.contains(to); });
  if (to == region.end) {
    merge(region.closed, path);
    return false;
  }
  if (const auto function = outline_.function_entered(from, to)) {
    std::vector<Knowledge>& entries = jump_entries[*function];
    if (entries.size() == kMostJumpEntries) {
      entries.back().join(path.knowledge);
    } else if (!std::ranges::contains(entries, path.knowledge)) {
      entries.push_back(path.knowledge);
    }
  }
  return true;
}

void Explorer::send(Region& region, Address from, Address to, Path path) {
  if (!arrive(region, from, to, path)) return;
  if (to > from) return wait(region, {2 * to, 0}, {to, std::move(path)});
  const JumpLoop loop = outline_.jump_loop(from, to);
  wait(region, {2 * loop.last + 1, -std::int64_t{to}}, {to, std::move(path), loop});
}

bool Explorer::execute(Region& region, Address address, Path& path) {
  if (++steps_ > kMostSteps || path.cost.cycles > kMostCycles) {
    give_up(region, address, "its paths are too long to follow");
    return false;
  }
  if (stepper_.polls_hear(address) && !path.knowledge.schedule.reading) {
    follow_poll(region, address, path);
    return false;
  }
  const Effect effect = stepper_.step(address, path.knowledge);
  // A path that faults, or halts, counts as far as it gets.
  if (!effect.is_legal) return false;
  path.cost = path.cost + effect.cost;
  region.activation.worst.cost.raise_to(path.cost);
  if (effect.is_external) obstruct(region, address, "a device outside the chip sets its own wait");
  const bool goes_on = effect.may_flow && follow_flow(region, address, effect, path);
  return goes_on || effect.may_go_on;
}

void Explorer::follow_poll(Region& region, Address poll, const Path& path) {
  const Address end = poll + kPollInstructions;
  for (int chains = 0; chains <= config_.hear.queue_depth; ++chains) {
    Path each = path;
    each.knowledge.schedule.reading = chains;
    Address address = poll;
    while (address < end && execute(region, address, each) &&
           arrive(region, address, address + 1, each)) {
      ++address;
    }
    if (address == end) wait(region, {2 * end, 0}, {end, std::move(each)});
  }
}

bool Explorer::follow_flow(Region& region, Address address, const Effect& effect, Path& path) {
  using enum cfx::Flow;
  const auto branched = [&] { return Path{path.knowledge, path.cost + branch_, path.jumps_back}; };
  switch (effect.flow) {
    case kJump:
    case kCall: {
      if (!effect.argument) {
        give_up(region, address, "the target of this jump or call is not known");
        return false;
      }
      const auto target = static_cast<Address>(*effect.argument & kWordMask);
      if (effect.flow == kCall) return call(region, address, target, path);
      send(region, address, target, branched());
      return false;
    }
    case kReturn:
    case kReturnFromInterrupt:
      region.activation.worst.cost.raise_to(path.cost + branch_);
      merge(region.activation.returned, branched());
      return false;
    case kLoop:
      run_loop(region, address, effect, path);
      return false;
    case kBreak:
      merge(region.broken, branched());
      return false;
    case kSleep:
      // Handlers need not save the registers of code that only sleeps.
      path.knowledge = Knowledge(path.knowledge.schedule);
      return true;
    default:
      return effect.flow != kHalt;
  }
}

bool Explorer::call(Region& region, Address address, Address target, Path& path) {
  if (std::ranges::contains(active_calls_, target) || active_calls_.size() > kMaxStackDepth) {
    give_up(region, address, "this call is recursive, or nests too deep");
    return false;
  }
  const Activation callee = run_call(target, path.knowledge);
  if (const auto function = outline_.function_at(target)) calls[*function].include(callee.worst);
  const Cost before = path.cost + branch_;
  region.activation.worst.include({before + callee.worst.cost, callee.worst.obstacle});
  if (!callee.returned) return false;
  path.knowledge = callee.returned->knowledge;
  path.cost = before + callee.returned->cost;
  return true;
}

void Explorer::run_loop(Region& region, Address address, const Effect& effect, const Path& path) {
  if (open_loops_ >= config_.cfx.loop_depth) {
    return give_up(region, address, "loops may nest deeper here than the chip allows");
  }
  const bool counted = effect.argument.has_value();
  const std::optional<std::uint32_t> bound = outline_.bound_at(address);
  if (!counted && !bound) {
    obstruct(region, address, "this loop's count is not known; put .bound before it");
  }
  std::uint64_t left = counted ? *effect.argument : bound.value_or(kWordMask);
  std::optional<Path> exit;
  if (!counted || left == 0) exit = {path.knowledge, path.cost + branch_, path.jumps_back};

  ++open_loops_;
  // Each pass is costed from 0, so that a pass that repeats can be multiplied.
  Cost before = path.cost;
  Knowledge knowledge = path.knowledge;
  for (std::uint32_t pass = 1; left > 0; ++pass) {
    Activation inner;
    Region body{inner, effect.loop_end};
    run_region(body, address + 1, {knowledge});
    const bool patient = (counted || bound) && pass <= kPatientPasses && steps_ <= kPatientSteps;
    if (body.closed && !patient && left > 1) {
      body.closed->knowledge.join(knowledge);
    }
    if (body.closed && body.closed->knowledge == knowledge) {
      const Cycles each = std::max<Cycles>(body.closed->cost.cycles, 1);
      before = before + body.closed->cost * std::min(left - 1, kMostCycles / each + 1);
      left = 1;
    }
    region.activation.worst.include({before + inner.worst.cost, inner.worst.obstacle});
    if (body.broken)
      merge(exit, {body.broken->knowledge, before + body.broken->cost, path.jumps_back});
    if (!body.closed) break;
    before = before + body.closed->cost;
    knowledge = body.closed->knowledge;
    if (--left == 0 || !counted) merge(exit, {knowledge, before, path.jumps_back});
  }
  --open_loops_;
  if (before.cycles > kMostCycles) give_up(region, address, "its paths are too long to follow");
  if (exit) send(region, address, effect.loop_end, std::move(*exit));
}

}  // namespace earsim::bound
