#include "models/hear/step_runner.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "models/fifo/ring.hpp"

namespace earsim {
namespace {

Word24* with_room(std::vector<Word24>& buffer, Address words) {
  if (buffer.size() < words) buffer.resize(words);
  return buffer.data();
}

}  // namespace

StepRunner::StepRunner(const ChipConfig& config, const Image& image, std::span<Word24> shared,
                       std::span<const FifoState, kFifoCount> fifos)
    : config_(config), shared_(shared), fifos_(fifos), plans_(shared.size()) {
  const std::vector<std::string> rows = hear_rows(image);
  other_row_ = static_cast<int>(rows.size()) - 1;
  for (const Chain& chain : image.chains) {
    for (const ChainStep& step : chain.steps) rows_[step.address] = row_index(rows, step.name);
  }
}

const PlannedStep& StepRunner::plan_step(Address address) {
  const std::span<const Word24> memory = shared_.subspan(address - kSharedBase);
  std::unique_ptr<PlannedStep>& plan = plans_[address - kSharedBase];
  if (plan != nullptr && plan->step.kind != hear::Step::Kind::kIllegal &&
      std::ranges::equal(memory.first(plan->step.words),
                         std::span(plan->words).first(plan->step.words))) {
    return *plan;
  }
  plan = std::make_unique<PlannedStep>();
  plan->step = hear::decode(memory);
  if (plan->step.kind == hear::Step::Kind::kIllegal) return *plan;
  std::copy_n(memory.begin(), plan->step.words, plan->words.begin());
  if (plan->step.kind == hear::Step::Kind::kEnd) return *plan;

  plan->operands = hear::operands(plan->step);
  plan->row = rows_.contains(address) ? rows_.at(address) : other_row_;
  const hear::Events events = hear::events(plan->step);
  const Cycles own_cycles = hear::cycles(plan->step, config_.hear.costs);
  const std::uint64_t own_hz = config_.hear.clock_hz > 0 ? config_.hear.clock_hz : config_.clock_hz;
  plan->counts = {
      .cycles = (own_cycles * config_.clock_hz + own_hz - 1) / own_hz,
      .own_cycles = own_cycles,
      .steps = 1,
      .multiplies = events.multiplies,
      .adds = events.adds,
      .shared_accesses = std::uint64_t{events.reads} + events.writes + plan->step.words};
  return *plan;
}

std::optional<Fault> StepRunner::begin(Address address) {
  if (address - kSharedBase >= shared_.size()) {
    return Fault{Fault::Kind::kBounds, "the chain runs off the end of shared RAM", Space::kX,
                 address};
  }
  plan_ = &plan_step(address);
  extent_count_ = 0;
  const hear::Step& step = plan_->step;
  if (step.kind == hear::Step::Kind::kEnd) return std::nullopt;
  if (step.kind == hear::Step::Kind::kIllegal) {
    return Fault{Fault::Kind::kIllegal, hear::illegal_reason(step), Space::kX, address};
  }
  hear::Buffers buffers;
  for (const hear::Operand& operand : plan_->operands) {
    const std::size_t first_extent = extent_count_;
    if (!locate(operand)) {
      const bool view = operand.address >= kFifoViewBase;
      return Fault{Fault::Kind::kBounds,
                   fmt::format("'{}' of {}, {} words at 0x{:04X}, does not lie in {}",
                               operand.parameter->name, step.function->name, operand.words,
                               operand.address, view ? "its FIFO's ring" : "shared RAM"),
                   Space::kX, address};
    }
    bind(operand, first_extent, buffers);
  }
  saturations_ = hear::run(step, buffers);
  return std::nullopt;
}

bool StepRunner::locate(const hear::Operand& operand) {
  const auto add = [&](const Extent& extent) {
    extents_[extent_count_++] = {extent.address, extent.words, operand.read, operand.written};
  };
  if (operand.address < kFifoViewBase) {
    add({operand.address, operand.words});
    return operand.address >= kSharedBase &&
           operand.address - kSharedBase + operand.words <= shared_.size();
  }
  const Address view = (operand.address - kFifoViewBase) / kFifoViewWords;
  const Address offset = (operand.address - kFifoViewBase) % kFifoViewWords;
  if (view / 2 >= kFifoCount) return false;
  const FifoState& fifo = fifos_[view / 2];
  if (fifo.size == 0 || offset + operand.words > fifo.size) return false;
  const Address index = view % 2 == 0 ? offset : (fifo.level + offset) % fifo.size;
  const auto [straight, wrapped] = ring_extents(fifo, ring_address(fifo, index), operand.words);
  add(straight);
  if (wrapped.words > 0) add(wrapped);
  return true;
}

void StepRunner::bind(const hear::Operand& operand, std::size_t first_extent,
                      hear::Buffers& buffers) {
  const Extent& straight = extents_[first_extent];
  const bool wraps = extent_count_ - first_extent > 1;
  if (operand.read && wraps) {
    Word24* copy = with_room(inputs_[operand.field], operand.words);
    buffers.read[operand.field] = copy;
    for (const Extent& extent : extents().subspan(first_extent)) {
      copy = std::copy_n(at(extent.address), extent.words, copy);
    }
  } else if (operand.read) {
    buffers.read[operand.field] = at(straight.address);
  }
  if (operand.written) {
    Word24* result = with_room(outputs_[operand.field], operand.words);
    buffers.write[operand.field] = result;
    results_[first_extent] = result;
    if (wraps) results_[first_extent + 1] = result + straight.words;
  }
}

void StepRunner::commit() {
  for (std::size_t i = 0; i < extent_count_; ++i) {
    if (extents_[i].written) std::copy_n(results_[i], extents_[i].words, at(extents_[i].address));
  }
}

std::uint64_t StepRunner::banks() const {
  const int shift = std::countr_zero(config_.memory.bank_words);
  std::uint64_t banks = 0;
  for (const Extent& extent : extents()) {
    if (extent.words == 0) continue;
    const Address first = (extent.address - kSharedBase) >> shift;
    const Address last = (extent.address - kSharedBase + extent.words - 1) >> shift;
    banks |= (std::uint64_t{2} << last) - (std::uint64_t{1} << first);
  }
  return banks;
}

}  // namespace earsim
