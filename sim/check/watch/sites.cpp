#include "sim/check/watch/sites.hpp"

#include <algorithm>

namespace earsim::check {

const Site& Sites::analyse(Address pc) {
  const LabelUse* use = map_.label_use(pc);
  const std::optional<std::int64_t> label =
      use != nullptr ? std::optional(use->value) : std::nullopt;
  const auto under = [&](int cc) {
    return Instruction{effects_of(word_at(pc), pc, label, cc),
                       use != nullptr ? map_.target(*use) : kNoBuffer};
  };
  sites_[pc] = std::make_unique<Site>(Site{.instruction = under(0)});
  Site& site = *sites_[pc];
  const Effects& effects = site.instruction.effects;
  if (effects.moves_by_cc) site.by_sign = {under(-1), under(0), under(1)};
  site.drops_guard_of = dropped_guard(pc, effects);
  site.is_plain =
      !effects.decides && !site.drops_guard_of && effects.flow != cfx::Flow::kReturnFromInterrupt;
  return site;
}

bool Sites::needs_registers(Address pc) const {
  const Effects effects = effects_of(word_at(pc), pc, std::nullopt, 0);
  return effects.flow == cfx::Flow::kReturnFromInterrupt ||
         (sites_[pc] != nullptr ? sites_[pc]->drops_guard_of : dropped_guard(pc, effects));
}

std::optional<int> Sites::dropped_guard(Address pc, const Effects& effects) const {
  const bool drops = effects.unguarded && !takes_guard_near(pc, *effects.unguarded);
  return drops ? effects.unguarded : std::nullopt;
}

cfx::InstructionWord Sites::word_at(Address address) const {
  return static_cast<cfx::InstructionWord>(chip_.peek(Space::kP, address).value_or(0));
}

/// Then the accumulator is being moved whole, part by part.
bool Sites::takes_guard_near(Address pc, int accumulator) const {
  constexpr Address kNear = 12;  // enough for the parts of all four, in any order
  for (Address address = pc - std::min(pc, kNear); address <= pc + kNear; ++address) {
    for (const Move& move : effects_of(word_at(address), address, std::nullopt, 0).moves) {
      if (move.sources == cell_bit(cfx::kA0Guard + accumulator % 4)) return true;
    }
  }
  return false;
}

}  // namespace earsim::check
