#include "models/hear/step_runner.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <utility>

#include "models/fifo/ring.hpp"

namespace earsim {
namespace {

std::uint64_t banks_of(const Extent& extent, Address bank_words) {
  if (extent.words == 0) return 0;
  const int shift = std::countr_zero(bank_words);
  const Address first = (extent.address - kSharedBase) >> shift;
  const Address last = (extent.address - kSharedBase + extent.words - 1) >> shift;
  return (std::uint64_t{2} << last) - (std::uint64_t{1} << first);
}

}  // namespace

HearCounts step_counts(const hear::Step& step, const ChipConfig& config) {
  const hear::Events events = hear::events(step);
  const Cycles own_cycles = hear::cycles(step, config.hear.costs);
  const std::uint64_t own_hz = config.hear.clock_hz > 0 ? config.hear.clock_hz : config.clock_hz;
  return {.cycles = (own_cycles * config.clock_hz + own_hz - 1) / own_hz,
          .own_cycles = own_cycles,
          .steps = 1,
          .multiplies = events.multiplies,
          .adds = events.adds,
          .shared_accesses = std::uint64_t{events.reads} + events.writes + step.words};
}

StepRunner::StepRunner(const ChipConfig& config, const Image& image, std::span<Word24> shared,
                       std::span<const FifoState, kFifoCount> fifos)
    : config_(config), shared_(shared), fifos_(fifos), plans_(shared.size()) {
  const std::vector<std::string> rows = hear_rows(image);
  counts_.resize(rows.size());
  for (const Chain& chain : image.chains) {
    for (const ChainStep& step : chain.steps) rows_[step.address] = row_index(rows, step.name);
  }
}

bool StepRunner::begin(Address address) {
  if (address - kSharedBase >= shared_.size()) {
    return fail(Fault::Kind::kBounds, "the chain runs off the end of shared RAM", address);
  }
  plan_ = plans_[address - kSharedBase].get();
  if (!is_current(plan_, address)) make_plan(address);
  const hear::Step& step = plan_->step;
  if (step.kind == hear::Step::Kind::kEnd) return true;
  if (step.kind == hear::Step::Kind::kIllegal) {
    return fail(Fault::Kind::kIllegal, hear::illegal_reason(step), address);
  }
  if (!plan_->settled && !place_operands(address)) return false;
  saturations_ = hear::run(step, plan_->buffers);
  return true;
}

bool StepRunner::fail(Fault::Kind kind, std::string cause, Address address) {
  fault_ = {kind, std::move(cause), Space::kX, address};
  return false;
}

bool StepRunner::is_current(const PlannedStep* plan, Address address) const {
  return plan != nullptr &&
         std::equal(at(address), at(address) + plan->step.words, plan->words.begin());
}

void StepRunner::make_plan(Address address) {
  std::unique_ptr<PlannedStep>& plan = plans_[address - kSharedBase];
  if (plan != nullptr) counts_[plan->row] += plan->counts * plan->runs;
  plan = std::make_unique<PlannedStep>();
  plan_ = plan.get();
  plan->step = hear::decode(shared_.subspan(address - kSharedBase));
  if (plan->step.kind == hear::Step::Kind::kIllegal) return;
  std::copy_n(at(address), plan->step.words, plan->words.begin());
  if (plan->step.kind == hear::Step::Kind::kEnd) return;
  plan->operands = hear::operands(plan->step);
  plan->counts = step_counts(plan->step, config_);
  plan->row = rows_.contains(address) ? rows_.at(address) : static_cast<int>(counts_.size()) - 1;
}

bool StepRunner::place_operands(Address address) {
  PlannedStep& plan = *plan_;
  plan.extents.clear();
  plan.results.clear();
  plan.settled = true;
  plan.banks = 0;
  for (const hear::Operand& operand : plan.operands) {
    const bool view = operand.address >= kFifoViewBase;
    const std::size_t first_extent = plan.extents.size();
    if (view) plan.settled = false;
    if (!locate(operand)) {
      return fail(Fault::Kind::kBounds,
                  fmt::format("'{}' of {}, {} words at 0x{:04X}, does not lie in {}",
                              operand.parameter->name, plan.step.function->name, operand.words,
                              operand.address, view ? "its FIFO's ring" : "shared RAM"),
                  address);
    }
    bind(operand, std::span(plan.extents).subspan(first_extent));
  }
  return true;
}

bool StepRunner::locate(const hear::Operand& operand) {
  const auto add = [&](const Extent& extent) {
    plan_->extents.push_back({extent.address, extent.words, operand.read, operand.written});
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

void StepRunner::bind(const hear::Operand& operand, std::span<const Extent> extents) {
  PlannedStep& plan = *plan_;
  if (operand.read && extents.size() > 1) {
    plan.inputs[operand.field].resize(operand.words);
    Word24* copy = plan.inputs[operand.field].data();
    plan.buffers.read[operand.field] = copy;
    for (const Extent& extent : extents) copy = std::copy_n(at(extent.address), extent.words, copy);
  } else if (operand.read) {
    plan.buffers.read[operand.field] = at(extents[0].address);
  }
  if (operand.written) {
    plan.outputs[operand.field].resize(operand.words);
    plan.buffers.write[operand.field] = plan.outputs[operand.field].data();
  }
  Address offset = 0;
  for (const Extent& extent : extents) {
    plan.results.push_back(operand.written ? plan.buffers.write[operand.field] + offset : nullptr);
    plan.banks |= banks_of(extent, config_.memory.bank_words);
    offset += extent.words;
  }
}

void StepRunner::commit() {
  const Word24* const* result = plan_->results.data();
  for (const Extent& extent : plan_->extents) {
    if (extent.written) std::copy_n(*result, extent.words, at(extent.address));
    ++result;
  }
  ++plan_->runs;
  counts_[plan_->row].saturations += saturations_;
}

std::vector<HearCounts> StepRunner::counts() const {
  std::vector<HearCounts> counts = counts_;
  for (const auto& plan : plans_) {
    if (plan != nullptr) counts[plan->row] += plan->counts * plan->runs;
  }
  return counts;
}

}  // namespace earsim
