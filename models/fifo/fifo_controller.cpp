#include "models/fifo/fifo_controller.hpp"

#include <fmt/core.h>

#include <utility>

#include "models/fifo/ring.hpp"

namespace earsim {

using FifoChange = FifoEvent::Kind;

void FifoController::put_block(int fifo, std::span<const Word24> words, Cycles cycle) {
  put({.fifo = fifo, .by_ioc = true, .words = static_cast<Address>(words.size())}, words.data(),
      cycle);
  if (fifos_[fifo].level >= fifos_[fifo].threshold) interrupts_.raise(kIrqFifo0 + fifo, cycle);
}

void FifoController::take_block(int fifo, std::span<Word24> words, Cycles cycle) {
  take({.fifo = fifo, .by_ioc = true, .words = static_cast<Address>(words.size())}, words.data(),
       cycle);
  const FifoState& state = fifos_[fifo];
  if (state.size - state.level >= state.threshold) interrupts_.raise(kIrqFifo0 + fifo, cycle);
}

void FifoController::put(FifoEvent request, const Word24* words, Cycles cycle) {
  FifoState& fifo = fifos_[request.fifo];
  const Address fitting = std::min(request.words, fifo.size - fifo.level);
  request.address = ring_address(fifo, fifo.level);
  request.moves_data = words != nullptr;
  if (request.moves_data) {
    for (const Extent& extent : ring_extents(fifo, request.address, fitting)) {
      std::copy_n(words, extent.words, shared_.data() + (extent.address - kSharedBase));
      words += extent.words;
    }
    words_moved_ += fitting;
  }
  fifo.level += fitting;
  report(request, FifoChange::kPut, fitting, cycle);
  if (fitting < request.words) {
    fifo.status |= kFifoOverrunBit;
    ++overruns_;
    report(request, FifoChange::kOverrun, request.words - fitting, cycle);
  }
}

void FifoController::take(FifoEvent request, Word24* words, Cycles cycle) {
  FifoState& fifo = fifos_[request.fifo];
  const Address present = std::min(request.words, fifo.level);
  request.address = ring_address(fifo, 0);
  request.moves_data = words != nullptr;
  if (request.moves_data) {
    for (const Extent& extent : ring_extents(fifo, request.address, present)) {
      words = std::copy_n(shared_.data() + (extent.address - kSharedBase), extent.words, words);
    }
    std::fill_n(words, request.words - present, 0);
    words_moved_ += present;
  }
  fifo.oldest = ring_address(fifo, present) - fifo.start;
  fifo.level -= present;
  report(request, FifoChange::kTake, present, cycle);
  if (present < request.words) {
    fifo.status |= kFifoUnderrunBit;
    ++underruns_;
    report(request, FifoChange::kUnderrun, request.words - present, cycle);
  }
}

void FifoController::report(FifoEvent event, FifoChange kind, Address words, Cycles cycle) {
  event.kind = kind;
  event.words = words;
  event.level = fifos_[event.fifo].level;
  for (Observer* observer : context_.observers.activity) observer->fifo(event, cycle);
  if (kind != FifoChange::kOverrun && kind != FifoChange::kUnderrun) return;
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
      return fifo.level > 0 ? shared_[ring_address(fifo, 0) - kSharedBase] : 0;
    case kFifoStatus:
      return fifo.status;
    default:
      return 0;
  }
}

Word24 FifoController::read(Address offset, Cycles cycle) {
  if (offset % kFifoStride != kFifoData) return value(offset, cycle);
  Word24 word = 0;
  take({.fifo = static_cast<int>(offset / kFifoStride), .words = 1}, &word, cycle);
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
      return put({.fifo = index, .words = 1}, &word, cycle);
    case kFifoProduce:
      return put({.fifo = index, .words = count}, nullptr, cycle);
    case kFifoConsume:
      return take({.fifo = index, .words = count}, nullptr, cycle);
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
  report({.fifo = fifo, .address = state.start}, FifoChange::kConfigure, state.size, cycle);
}

void FifoController::count(SystemCounts& counts) const {
  counts.fifo_words = words_moved_;
  counts.overruns = overruns_;
  counts.underruns = underruns_;
}

}  // namespace earsim
