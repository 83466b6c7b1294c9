#include "sim/check/watch/saturations.hpp"

#include <fmt/core.h>

namespace earsim::check {

void Saturations::report_new(WordIndex stored, std::span<const Footprint> since) {
  std::uint64_t saturations = machine_.saturations - saturations_;
  std::uint64_t overflows = machine_.overflows - overflows_;
  saturations_ = machine_.saturations;
  overflows_ = machine_.overflows;
  for (const Footprint& footprint : since) {
    saturations -= footprint.saturations;
    overflows -= footprint.overflows;
  }
  if (saturations + overflows > 0) report(stored, overflows > 0);
}

void Saturations::report(WordIndex stored, bool wrapped) {
  const Code code{Space::kP, log_.pc};
  if (map_.may_saturate(code)) return;
  log_.add(Kind::kSaturation, code, wrapped ? 1 : 0, [&](Finding& finding) {
    const bool stores = !wrapped && stored != kDataWords;
    if (stores) finding.symbol = map_.name(map_.owner(stored), stored);
    finding.message = fmt::format(
        "{}{}; scale down, or mark the line .saturates",
        wrapped ? "an accumulator wraps around" : "a value saturates on leaving its accumulator",
        stores ? " for " + map_.element(map_.owner(stored), stored) : "");
  });
}

void Saturations::check_high_word(int accumulator) {
  const Code code{Space::kP, log_.pc};
  if (fits_word(machine_.registers.held[accumulator] >> cfx::kHighShift) || map_.may_saturate(code))
    return;
  log_.add(Kind::kSaturation, code, -accumulator, [&](Finding& finding) {
    finding.symbol = cfx::register_name(accumulator);
    finding.message = fmt::format(
        "a value wraps around, as {0}.h leaves the guard bits behind; "
        "move {0} itself, or mark the line .saturates",
        finding.symbol);
  });
}

}  // namespace earsim::check
