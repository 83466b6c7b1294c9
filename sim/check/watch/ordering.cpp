#include "sim/check/watch/ordering.hpp"

#include "isa/hear/chain.hpp"
#include "isa/registers.hpp"

namespace earsim::check {
namespace {

bool is_fifo_register(Address address) { return address - kFifoBase < kFifoCount * kFifoStride; }

}  // namespace

void Ordering::raised(int line, Cycles cycle) {
  if ((pending_ >> line & 1) != 0) return;
  pending_ |= 1U << line;
  const bool by_hear = line >= kIrqHear0 && line < kIrqHear0 + hear::kChainInterrupts;
  const bool by_ioc = line < kIrqFifo0 + kFifoCount || line == kIrqEndOfInput;
  news_[line] = {by_hear ? chains_ended_ : 0, by_ioc ? cycle : 0};
}

Knowledge Ordering::news_of(std::uint32_t lines) const {
  Knowledge news;
  for (int line = 0; line < kInterruptCount; ++line) {
    if (((lines & pending_) >> line & 1) != 0) news.learn(news_[line]);
  }
  return news;
}

void Ordering::woke() { running().known.learn(news_of(enabled_)); }

void Ordering::interrupted(int line) {
  ++depth_;
  has_news_ = false;
  running().known.learn(contexts_[0].known);
  running().known.learn(news_[line]);
  pending_ &= ~(1U << line);
}

void Ordering::returned(bool to_sleeper) {
  depth_ = std::max(depth_ - 1, 0);
  has_news_ = !in_handler();
  if (to_sleeper) heard_from_handler();
}

void Ordering::heard_from_handler() {
  running().known.learn(contexts_[1].known);
  has_news_ = false;
}

void Ordering::device_written(Address address, std::int64_t value) {
  if (address == kIrqBase + kIrqEnable) enabled_ = static_cast<std::uint32_t>(value);
  if (address == kIrqBase + kIrqPending) pending_ &= ~static_cast<std::uint32_t>(value);
  if (is_fifo_register(address)) {
    fifo_moved_by_handler_[(address - kFifoBase) / kFifoStride] |= in_handler();
  }
}

void Ordering::device_read(Address address, std::int64_t value, Cycles cycle) {
  Context& context = running();
  if (address == kHearBase + kHearBusy) context.glimpsed.learn({.chains = chains_ended_});
  if (address == kIocBase + kIocEnded) context.glimpsed.learn({.ioc = cycle});
  if (address == kIrqBase + kIrqPending) context.glimpsed.learn(news_of(value));
  if (!is_fifo_register(address)) return;
  if (fifo_moved_by_handler_[(address - kFifoBase) / kFifoStride]) heard_from_handler();
  const Address offset = address % kFifoStride;
  if (offset == kFifoLevel || offset == kFifoWrite) context.glimpsed.learn({.ioc = cycle});
}

}  // namespace earsim::check
