// Running translated code, and the interpreter's steps from within it.
#include <algorithm>
#include <utility>

#include "models/cfx/core.hpp"

namespace earsim {

#ifdef EARSIM_HAS_JIT
bool jit_available() { return true; }
#else
bool jit_available() { return false; }
std::unique_ptr<cfx::Translation> cfx::translate(const TranslationTarget&) { return nullptr; }
#endif

}  // namespace earsim

namespace earsim::cfx {
namespace {

/// Translating an instruction takes about as long as interpreting this many. After a write to the
/// program the core interprets for that long, so that copying in an overlay translates it once.
constexpr Cycles kTranslationCost = 256;

constexpr Cycles kLargestBudget = Cycles{1} << 62;

}  // namespace

[[gnu::noinline]] void Core::make_translation() {
  const Observers& observers = surroundings_.observers;
  const auto may_translate = [&](Address address, Flow flow) {
    if (changes_routine(flow) && !observers.calls.empty()) return false;
    return std::ranges::all_of(observers.followers,
                               [&](const Observer* each) { return each->can_trail(address); });
  };
  translation_ = translate({config_, *state_, program_, surroundings_.shared, surroundings_.banks,
                            surroundings_.lines, row_cycles_, trail_.get(), may_translate,
                            step_for_translation, this});
}

void Core::drop_translation() {
  if (translation_ != nullptr) {
    translation_->collect_counts();
    dropped_ = std::move(translation_);
  }
  translate_at_ = surroundings_.sleep.busy_before(cycle_) + kTranslationCost * program_.extent();
}

inline Budget Core::grant_budget() {
  horizon_ = std::min(limit_, cycle_ + (trail_ != nullptr ? Trail::kCapacity : kLargestBudget));
  return static_cast<Budget>(horizon_ - cycle_);
}

inline void Core::settle_budget(Budget left) {
  translated_cycles_ += horizon_ - left - cycle_;
  cycle_ = horizon_ - left;
  if (trail_ == nullptr) return;
  for (Observer* observer : surroundings_.observers.followers) {
    observer->trail({trail_->footprints.data(), trail_->end}, horizon_);
  }
}

/// Whether run() would go straight on to the next instruction, as it has been doing.
inline bool Core::is_undisturbed() const {
  const bool interrupted = sequencer().interrupts_enabled && surroundings_.lines.active() != 0;
  return cycle_ < limit_ && !sequencer().asleep && !interrupted && translates_;
}

/// Runs translated code if there is any here, and then one step of the interpreter.
[[gnu::always_inline]] inline void Core::run_translated() {
  if (translation_ == nullptr) [[unlikely]] {
    if (surroundings_.sleep.busy_before(cycle_) < translate_at_) return step_with_care();
    make_translation();
  }
  if (translation_->starts_at(sequencer().pc)) {
    settle_budget(translation_->run(*state_, grant_budget()));
    if (thrown_) std::rethrow_exception(std::exchange(thrown_, nullptr));
    if (sequencer().pc == loop_end(sequencer().loop.range)) close_loops();
    if (!is_undisturbed()) return;
  }
  step();
}

Budget Core::step_for_translation(void* self, Budget left) noexcept {
  Core& core = *static_cast<Core*>(self);
  // An exception, such as a platform's SystemC error, cannot unwind through translated code.
  try {
    core.settle_budget(left);
    if (core.cycle_ < core.limit_) core.step();
    if (core.is_undisturbed() && core.translation_ != nullptr) return core.grant_budget();
  } catch (...) {
    core.thrown_ = std::current_exception();
  }
  core.horizon_ = core.cycle_;
  return 0;
}

}  // namespace earsim::cfx
