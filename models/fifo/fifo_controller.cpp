#include "models/fifo/fifo_controller.hpp"

#include <fmt/core.h>

#include <utility>

#include "models/fifo/ring.hpp"

namespace earsim {

using FifoChange = FifoEvent::Kind;

void FifoController::put_block(int fifo, std::span<const Word24> words, Cycles cycle) {
  put(fifo, static_cast<Address>(words.size()), words.data(), true, cycle);
  if (fifos_[fifo].level >= fifos_[fifo].threshold) interrupts_.raise(kIrqFifo0 + fifo, cycle);
}

void FifoController::take_block(int fifo, std::span<Word24> words, Cycles cycle) {
  take(fifo, static_cast<Address>(words.size()), words.data(), true, cycle);
  const FifoState& state = fifos_[fifo];
  if (state.size - state.level >= state.threshold) interrupts_.raise(kIrqFifo0 + fifo, cycle);
}

inline void FifoController::put(int fifo, Address count, const Word24* words, bool by_ioc,
                                Cycles cycle) {
  FifoState& state = fifos_[fifo];
  const Address fitting = std::min(count, state.size - state.level);
  const Address address = ring_address(state, state.level);
  if (words != nullptr) {
    const auto [straight, wrapped] = ring_extents(state, address, fitting);
    std::copy_n(words, straight.words, at(straight.address));
    if (count > 1) std::copy_n(words + straight.words, wrapped.words, at(wrapped.address));
    words_moved_ += fitting;
  }
  state.level += fitting;
  if (fitting < count || observed()) {
    report({FifoChange::kPut, fifo, by_ioc, words != nullptr, address, fitting, state.level},
           count - fitting, cycle);
  }
}

inline void FifoController::take(int fifo, Address count, Word24* words, bool by_ioc,
                                 Cycles cycle) {
  FifoState& state = fifos_[fifo];
  const Address present = std::min(count, state.level);
  const Address address = ring_address(state, 0);
  if (words != nullptr) {
    const auto [straight, wrapped] = ring_extents(state, address, present);
    std::copy_n(at(straight.address), straight.words, words);
    if (count > 1) std::copy_n(at(wrapped.address), wrapped.words, words + straight.words);
    std::fill_n(words + present, count - present, 0);
    words_moved_ += present;
  }
  state.oldest = ring_address(state, present) - state.start;
  state.level -= present;
  if (present < count || observed()) {
    report({FifoChange::kTake, fifo, by_ioc, words != nullptr, address, present, state.level},
           count - present, cycle);
  }
}

void FifoController::report(FifoEvent event, Address missed, Cycles cycle) {
  for (Observer* observer : context_.observers.activity) observer->fifo(event, cycle);
  if (missed == 0) return;
  const bool overrun = event.kind == FifoChange::kPut;
  fifos_[event.fifo].status |= overrun ? kFifoOverrunBit : kFifoUnderrunBit;
  ++(overrun ? overruns_ : underruns_);
  event.kind = overrun ? FifoChange::kOverrun : FifoChange::kUnderrun;
  event.words = missed;
  for (Observer* observer : context_.observers.activity) observer->fifo(event, cycle);
  for (Observer* observer : context_.observers.misses) observer->miss(event, cycle);
}

Word24 FifoController::value(Address offset, Cycles /*cycle*/) const {
  const FifoState& fifo = fifos_[offset / kFifoStride];
  switch (offset % kFifoStride) {
    case kFifoStart:
      return fifo.start;
    case kFifoSize:
      return fifo.size;
    case kFifoThreshold:
      return wrap_word(fifo.threshold);
    case kFifoLevel:
      return fifo.level;
    case kFifoRead:
      return ring_address(fifo, 0);
    case kFifoWrite:
      return ring_address(fifo, fifo.level);
    case kFifoData:
      return fifo.level > 0 ? *at(ring_address(fifo, 0)) : 0;
    case kFifoStatus:
      return fifo.status;
    default:
      return 0;
  }
}

Word24 FifoController::read(Address offset, Cycles cycle) {
  if (offset % kFifoStride != kFifoData) return value(offset, cycle);
  Word24 word = 0;
  take(static_cast<int>(offset / kFifoStride), 1, &word, false, cycle);
  return word;
}

void FifoController::write(Address offset, Word24 word, Cycles cycle) {
  const auto index = static_cast<int>(offset / kFifoStride);
  FifoState& fifo = fifos_[index];
  const Address count = word & kWordMask;
  switch (offset % kFifoStride) {
    case kFifoStart:
      return configure(index, word, 0, cycle);
    case kFifoSize:
      return configure(index, fifo.start, word, cycle);
    case kFifoThreshold:
      fifo.threshold = count;
      return;
    case kFifoData:
      return put(index, 1, &word, false, cycle);
    case kFifoProduce:
      return put(index, count, nullptr, false, cycle);
    case kFifoConsume:
      return take(index, count, nullptr, false, cycle);
    default:
      fifo.status &= ~word;
  }
}

void FifoController::configure(int fifo, Word24 start, Word24 size, Cycles cycle) {
  if (size < 0 || std::cmp_greater(size, context_.config.fifo_depth)) {
    return refuse(fmt::format("a ring of {} words; this chip's FIFOs hold at most {} (fifo.depth)",
                              size, context_.config.fifo_depth));
  }
  if (std::cmp_less(start, kSharedBase) || start - kSharedBase + size > shared_.size()) {
    return refuse(
        fmt::format("a ring at X:0x{:04X} does not lie in shared RAM", start & kWordMask));
  }
  FifoState& state = fifos_[fifo];
  state = {.start = static_cast<Address>(start),
           .size = static_cast<Address>(size),
           .threshold = state.threshold,
           .status = state.status};
  report({.fifo = fifo, .address = state.start, .words = state.size}, 0, cycle);
}

void FifoController::count(SystemCounts& counts) const {
  counts.fifo_words = words_moved_;
  counts.overruns = overruns_;
  counts.underruns = underruns_;
}

}  // namespace earsim
