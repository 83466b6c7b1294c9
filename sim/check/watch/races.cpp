#include "sim/check/watch/races.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "isa/registers.hpp"
#include "sim/check/watch/step_extents.hpp"

namespace earsim::check {

Races::Races(const Ordering& ordering, Flaws& flaws, const ProgramMap& map, Log& log, Chip& chip)
    : ordering_(ordering),
      flaws_(flaws),
      map_(map),
      log_(log),
      chip_(chip),
      readers_(kMaxSharedWords),
      writers_(kMaxSharedWords),
      ioc_done_(kMaxSharedWords) {}

Rival Races::ioc_rival(Address address, bool write) const {
  using enum Rival::Kind;
  for (const auto& [fifo, is_input] : ioc_rings_) {
    const FifoState& state = fifo->state;
    const Address offset = address - state.start;
    if (offset >= state.size || !(is_input || write)) continue;
    const Address index = offset + (offset < state.oldest ? state.size : 0) - state.oldest;
    const Code set_up{Space::kP, fifo->set_up_at};
    if ((index < state.level) != is_input) return {is_input ? kIocWrites : kIocReads, set_up};
    if (ioc_done_[address - kSharedBase] > ordering_.known().ioc) {
      return {is_input ? kIocHasWritten : kIocHasRead, set_up};
    }
  }
  return {};
}

void Races::ioc_changed() {
  const auto setting = [&](Address offset) { return *chip_.peek(Space::kX, kIocBase + offset); };
  const std::int64_t enabled = setting(kIocEnable);
  ioc_rings_.clear();
  for (int input = 0; input < kInputCount && setting(kIocEnded) == 0; ++input) {
    if ((enabled >> input & 1) == 0) continue;
    ioc_rings_.push_back({&fifos_[setting(kIocInput0Fifo + input)], true});
  }
  if ((enabled & kIocOutputBit) != 0) {
    ioc_rings_.push_back({&fifos_[setting(kIocOutputFifo)], false});
  }
}

void Races::launched(Address chain) {
  const std::span<const Word24> shared = chip_.shared_ram();
  Claim claim{++launches_, 0, static_cast<std::uint16_t>(log_.pc)};
  for (Address offset = chain - kSharedBase; offset < shared.size();) {
    const hear::Step step = hear::decode(shared.subspan(offset));
    if (step.kind == hear::Step::Kind::kIllegal) return;
    // The end word has no line of its own, so it counts as part of the last step.
    if (step.kind == hear::Step::Kind::kFunction || claim.step == 0) {
      claim.step = static_cast<std::uint16_t>(kSharedBase + offset);
    }
    std::fill_n(&readers_[offset], step.words, claim);
    if (step.kind == hear::Step::Kind::kEnd) return;
    claim_step(step, claim);
    offset += step.words;
  }
}

void Races::claim_step(const hear::Step& step, const Claim& claim) {
  for (const hear::Operand& operand : hear::operands(step)) {
    if (const auto view = fifo_view_at(operand.address)) {
      fifos_[view->fifo].views[view->of_free_words ? 1 : 0] = claim;
    }
    for_each_extent(step, operand, chip_, [&](const Extent& extent) {
      std::vector<Claim>& claims = operand.written ? writers_ : readers_;
      std::fill_n(&claims[extent.address - kSharedBase], extent.words, claim);
      check_against_ioc(extent, operand.written, {Space::kX, claim.step});
    });
  }
}

/// The IOC works through a ring in order, so the two ends of a run tell for all of it.
void Races::check_against_ioc(const Extent& extent, bool write, Code step) {
  for (const Address word : {extent.address, extent.address + extent.words - 1}) {
    if (const Rival rival = ioc_rival(word, write)) {
      return flaws_.report(
          {Kind::kRace, step, write ? "writes" : "reads", word, map_.owner(word), rival});
    }
  }
}

void Races::fifo_changed(const FifoEvent& event, Cycles cycle) {
  Fifo& fifo = fifos_[event.fifo];
  fifo.state = chip_.fifo(event.fifo);
  if (event.kind == FifoEvent::Kind::kConfigure) fifo.set_up_at = log_.pc;
  if (!event.by_ioc) return check_move(event);
  for (const Extent& extent : ring_extents(fifo.state, event.address, event.words)) {
    std::fill_n(ioc_done_.begin() + (extent.address - kSharedBase), extent.words, cycle);
  }
}

/// The CFX has moved an end of a FIFO. That shifts HEAR's view of it, and may hand words to the
/// IOC.
void Races::check_move(const FifoEvent& event) {
  const Fifo& fifo = fifos_[event.fifo];
  const bool puts = event.kind == FifoEvent::Kind::kPut;
  if (event.words == 0) return;
  Rival rival = claimant(fifo.views[puts ? 1 : 0], Rival::Kind::kHearReads);
  const bool hands_over = std::ranges::contains(ioc_rings_, &fifo, &IocRing::fifo);
  if ((hands_over || event.moves_data) && launches_ > ordering_.known().chains) {
    const bool overwrites = puts == event.moves_data || (hands_over && !puts);
    for (const Extent& extent : ring_extents(fifo.state, event.address, event.words)) {
      for (Address i = 0; i < extent.words && !rival; ++i) {
        rival = hear_rival(extent.address + i, overwrites);
      }
    }
  }
  if (!rival) return;
  log_.add(Kind::kRace, {Space::kP, log_.pc}, -event.fifo, [&](Finding& finding) {
    finding.symbol = map_.name(map_.owner(event.address), event.address);
    finding.message = fmt::format(
        "{} FIFO {} under a chain that uses it, and no interrupt or status read says that the "
        "chain has ended",
        puts ? "adds words to" : "takes words from", event.fifo);
    flaws_.note_rival(finding, rival);
  });
}

}  // namespace earsim::check
