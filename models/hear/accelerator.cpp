#include "models/hear/accelerator.hpp"

#include <fmt/core.h>

#include <utility>

namespace earsim {

Accelerator::Accelerator(const sc_core::sc_module_name& name, Context& context, const Image& image,
                         InterruptController& interrupts, const FifoController& fifos)
    : Peripheral(name, context, kHearBase),
      image_(image),
      interrupts_(interrupts),
      fifos_(fifos),
      jitter_(~context.setup.jitter.seed, context.setup.jitter.hear_cycles),
      row_cycles_(hear_rows(image).size()) {}

void Accelerator::end_of_elaboration() {
  runner_.emplace(context_.config, image_, memory.map(kSharedBase), fifos_.states());
}

Word24 Accelerator::value(Address offset, Cycles /*cycle*/) const {
  return offset == kHearBusy ? static_cast<Word24>(state_.chains.size()) : 0;
}

void Accelerator::write(Address /*offset*/, Word24 word, Cycles cycle) {
  const ChipConfig& config = context_.config;
  const Address chain = word & kWordMask;
  if (!config.hear.present) return refuse("this chip has no HEAR (hear.present is false)");
  if (chain - kSharedBase >= config.memory.words.shared) {
    return refuse(fmt::format("there can be no chain at X:0x{:04X}, outside shared RAM", chain));
  }
  if (std::cmp_equal(state_.chains.size(), config.hear.queue_depth)) {
    return refuse(
        fmt::format("{} chains are unfinished, and the queue holds no more", state_.chains.size()));
  }
  state_.chains.push_back(chain);
  ++chains_;
  for (Observer* observer : context_.observers.activity) observer->launched(chain, cycle);
  if (state_.chains.size() > 1) return;
  // The launching instruction stores nothing else in X, so RAM is as it will be in the next cycle.
  state_.step = chain;
  advance(cycle + 1);
}

void Accelerator::advance(Cycles cycle) {
  while (!state_.chains.empty()) {
    if (!runner_->begin(state_.step)) {
      Fault fault = runner_->fault();
      fault.cycle = cycle;
      return context_.finish(cycle, fault);
    }
    if (runner_->plan().step.kind == hear::Step::Kind::kFunction) return begin_function(cycle);
    end_chain(cycle);
  }
}

void Accelerator::begin_function(Cycles cycle) {
  const PlannedStep& plan = runner_->plan();
  step_start_ = cycle;
  cfx_busy_at_start_ = context_.sleep.busy_before(cycle);
  state_.step_end = cycle + plan.counts.cycles + jitter_.next();
  if (context_.config.memory.ports == 1) context_.banks.held = plan.banks;
  set_alarm(Turn::kHear, state_.step_end);
  for (Observer* observer : context_.observers.activity) {
    observer->step_began(state_.step, plan.step, plan.extents, cycle);
  }
}

void Accelerator::on_alarm(Cycles cycle) {
  const MemoryConfig& memory_config = context_.config.memory;
  const std::uint64_t conflicts = context_.banks.conflicts;
  const Cycles lost =
      (conflicts - std::exchange(conflicts_paid_, conflicts)) * memory_config.conflict_cycles;
  if (memory_config.arbitration == Arbitration::kCfxFirst && lost > 0) {
    state_.step_end = cycle + lost;
    return set_alarm(Turn::kHear, state_.step_end);
  }
  end_function(cycle);
  advance(cycle);
}

void Accelerator::end_function(Cycles cycle) {
  const PlannedStep& plan = runner_->plan();
  runner_->commit();
  context_.banks.held = 0;

  row_cycles_[plan.row] += cycle - step_start_;
  overlap_cycles_ += context_.sleep.busy_before(cycle) - cfx_busy_at_start_;
  for (Observer* observer : context_.observers.activity) {
    observer->step_ended(state_.step, runner_->saturations(), cycle);
  }
  state_.step += plan.step.words;
}

void Accelerator::end_chain(Cycles cycle) {
  const Address chain = state_.chains.front();
  state_.chains.erase(state_.chains.begin());
  if (!state_.chains.empty()) state_.step = state_.chains.front();
  for (Observer* observer : context_.observers.activity) observer->chain_ended(chain, cycle);
  if (const auto& interrupt = runner_->plan().step.interrupt) {
    interrupts_.raise(kIrqHear0 + *interrupt, cycle);
  }
}

void Accelerator::count(Counters& counters) const {
  counters.hear = runner_->counts();
  for (std::size_t row = 0; row < row_cycles_.size(); ++row) {
    HearCounts& counts = counters.hear[row];
    counts.stalls = row_cycles_[row] - counts.cycles;
    counts.cycles = row_cycles_[row];
  }
  counters.system.chains = chains_;
  counters.system.overlap_cycles = overlap_cycles_;
}

}  // namespace earsim
