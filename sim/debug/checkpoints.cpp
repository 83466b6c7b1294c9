#include "sim/debug/checkpoints.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <bit>

namespace earsim::debug {
namespace {

std::shared_ptr<Mailbox> shared_mailbox() {
  void* memory =
      ::mmap(nullptr, sizeof(Mailbox), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED) throw_system_error("debug", "share memory with a worker");
  return {new (memory) Mailbox, [](Mailbox* mailbox) { ::munmap(mailbox, sizeof(Mailbox)); }};
}

bool is_before(const Position& position, const Goal& goal) {
  if (goal.kind == Goal::Kind::kInstruction) return position.instructions < goal.number;
  if (goal.kind == Goal::Kind::kHearStep) return position.hear_steps < goal.number;
  return position.moment <= goal.number;
}

}  // namespace

bool keeps_checkpoint(std::uint64_t moment, std::uint64_t present) {
  // Like the marks on a ruler: every other one goes each time that the distance doubles.
  const std::uint64_t distance = std::max(moment, present) - std::min(moment, present);
  return moment == 0 || distance >> std::countr_zero(moment) < 4;
}

Checkpoints::Checkpoints(const Target& target) : mailbox_(shared_mailbox()) {
  auto ends = replay_socket();
  at_reset_.emplace(
      [&]() -> std::string { serve_replay(target, *mailbox_, std::move(ends.second)); });
  by_moment_.emplace(0, Checkpoint{{}, {*mailbox_, std::move(ends.first)}});
}

void Checkpoints::add(const Replay& replay) {
  const Position& position = replay.snapshot();
  std::erase_if(by_moment_,
                [&](const auto& each) { return !keeps_checkpoint(each.first, position.moment); });
  if (by_moment_.contains(position.moment)) return;
  by_moment_.emplace(position.moment, Checkpoint{position, replay.copy()});
}

std::uint64_t Checkpoints::latest_before(const Goal& goal) const {
  std::uint64_t latest = 0;
  for (const auto& [moment, checkpoint] : by_moment_) {
    if (is_before(checkpoint.position, goal)) latest = moment;
  }
  return latest;
}

Replay Checkpoints::replay_from(std::uint64_t moment) {
  mailbox_->last_hit.reset();
  return by_moment_.at(moment).replay.copy();
}

}  // namespace earsim::debug
