#include "sim/check/verdicts.hpp"

#include <algorithm>
#include <cmath>

namespace earsim::check {
namespace {

void add_comparison(std::vector<Comparison>& all, const Comparison& next) {
  const auto same = std::ranges::find_if(all, [&](const Comparison& other) {
    return other.probe == next.probe && other.against == next.against;
  });
  if (same == all.end()) return all.push_back(next);
  same->frames += next.frames;
  same->worst = std::max(same->worst, next.worst);
}

void add_stage_error(std::vector<StageError>& all, const StageError& next) {
  const auto same = std::ranges::find(all, next.probe, &StageError::probe);
  if (same == all.end()) return all.push_back(next);
  same->frames += next.frames;
  same->signal_energy += next.signal_energy;
  same->error_energy += next.error_energy;
  same->worst = std::max(same->worst, next.worst);
}

}  // namespace

std::optional<double> StageError::decibels() const {
  if (error_energy == 0 || signal_energy == 0) return std::nullopt;
  return 10 * std::log10(error_energy / signal_energy);
}

void Verdicts::add(const Verdicts& more) {
  for (const Finding& finding : more.findings) add_finding(findings, finding);
  for (const Comparison& comparison : more.comparisons) add_comparison(comparisons, comparison);
  for (const StageError& error : more.stage_errors) add_stage_error(stage_errors, error);
}

}  // namespace earsim::check
