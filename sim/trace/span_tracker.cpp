#include "sim/trace/span_tracker.hpp"

#include <algorithm>
#include <utility>

namespace earsim {

SpanTracker::SpanTracker(const Image& image, const FrameWindow& window)
    : rows_(image), window_(window) {
  for (const Symbol& symbol : image.symbols) {
    if (symbol.space == Space::kP) routine_names_.emplace(symbol.address, symbol.name);
  }
  for (const Chain& chain : image.chains) chain_names_.emplace(chain.address, chain.name);
  for (int line = 0; line < kInterruptCount; ++line) {
    handler_names_.push_back("interrupt " + interrupt_name(line));
  }
}

void SpanTracker::start(Chip& chip) {
  chip_ = &chip;
  window_.start(chip);
}

void SpanTracker::finish() {
  leave_row(cfx_end_);
  leave_all_calls(cfx_end_);
}

void SpanTracker::emit(TimeSpan whole) {
  whole.begin = std::max(whole.begin, window_.begin());
  whole.end = std::min(whole.end, window_.end());
  if (whole.begin < whole.end) span(whole);
}

void SpanTracker::enter_row_of(Address address, Cycles cycle) {
  const std::size_t row = rows_.cfx_row(address);
  if (row == cfx_row_) return;
  leave_row(cycle);
  cfx_row_ = row;
  cfx_begin_ = cycle;
}

void SpanTracker::leave_row(Cycles cycle) {
  const std::size_t row = std::exchange(cfx_row_, kAsleep);
  if (row != kAsleep) emit({Track::kCfx, rows_.cfx_names[row], cfx_begin_, cycle});
}

void SpanTracker::leave_call(Cycles cycle) {
  if (cycle >= window_.end()) return leave_all_calls(cycle);
  calls_.back().end = cycle;
  emit(calls_.back());
  calls_.pop_back();
}

/// The outermost first: cut to the window, several may have the same times, and a viewer then
/// nests them in their order.
void SpanTracker::leave_all_calls(Cycles cycle) {
  for (const TimeSpan& call : calls_) emit({call.track, call.name, call.begin, cycle});
  calls_.clear();
}

void SpanTracker::interrupted(int line, Cycles cycle) {
  enter_row_of(kFirstVector + line, cycle);
  calls_.push_back({Track::kCalls, handler_names_[line], cycle});
}

void SpanTracker::called(cfx::Flow flow, Address /*from*/, Address to, Cycles cycle) {
  if (flow != cfx::Flow::kCall) return leave_call(cycle);
  const auto name = routine_names_.try_emplace(to, rows_.name_at(Space::kP, to)).first;
  calls_.push_back({Track::kCalls, name->second, cycle});
}

void SpanTracker::step_began(Address /*address*/, const hear::Step& /*step*/,
                             std::span<const Extent> /*extents*/, Cycles cycle) {
  step_begin_ = cycle;
  if (!chain_begin_) chain_begin_ = cycle;
}

void SpanTracker::step_ended(Address step, int /*saturations*/, Cycles cycle) {
  emit({Track::kHear, rows_.name_at(Space::kX, step), step_begin_, cycle});
}

void SpanTracker::chain_ended(Address chain, Cycles cycle) {
  const std::string& name = chain_names_.try_emplace(chain, "chain").first->second;
  emit({Track::kChains, name, chain_begin_.value_or(cycle), cycle});
  chain_begin_.reset();
}

void SpanTracker::fifo(const FifoEvent& event, Cycles cycle) {
  using enum FifoEvent::Kind;
  if (!event.by_ioc || (event.kind != kPut && event.kind != kOverrun)) return;
  // The inputs deliver in the same cycle, so all but the first make an empty span.
  const Cycles begin = std::exchange(block_begin_, cycle);
  emit({Track::kIoc, "collect a block", std::max(begin, chip_->audio_start().value_or(0)), cycle});
}

}  // namespace earsim
