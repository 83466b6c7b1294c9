#include "sim/check/golden/differences.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "sim/report/text_table.hpp"

namespace earsim::check {
namespace {

std::string element_name(const Design& design, const Mark& mark, std::size_t element) {
  if (mark.words == 1) return sampled_name(mark);
  return fmt::format(
      "{}[{}] ({})", mark.name, element,
      design.firmware.probe_columns(mark.name, mark.words, design.settings)[element]);
}

}  // namespace

std::string sampled_name(const Mark& mark) {
  return mark.kind == Mark::Kind::kDecision ? "the decision" : mark.name;
}

Differences::Differences(const Mark& probe, std::string against, double tolerance)
    : place_(probe.place), comparison_{sampled_name(probe), std::move(against), tolerance} {}

void Differences::add(std::uint64_t frame, const Mark& mark, std::span<const double> values,
                      const double* wanted) {
  ++comparison_.frames;
  if (std::equal(values.begin(), values.end(), wanted)) return;
  bool is_wrong = false;
  for (std::size_t element = 0; element < values.size(); ++element) {
    // Where any value will do, the error is NaN, which is greater than nothing.
    const double error = std::abs(values[element] - wanted[element]);
    if (error > comparison_.worst) comparison_.worst = error;
    if (error > comparison_.tolerance && !std::exchange(is_wrong, true) && wrong_frames_++ == 0) {
      first_ = {frame, &mark, element, values[element], wanted[element]};
    }
  }
}

std::string Differences::source_name() const {
  return comparison_.against.empty() ? "the reference" : comparison_.against;
}

std::optional<Finding> Differences::wrong_value(const Design& design) const {
  if (wrong_frames_ == 0) return std::nullopt;
  return Finding{.kind = Kind::kGolden,
                 .place = first_.mark->place,
                 .symbol = comparison_.probe,
                 .message = fmt::format("in frame {}, {} is {}, but {} has {}", first_.frame,
                                        element_name(design, *first_.mark, first_.element),
                                        first_.value, source_name(), first_.wanted),
                 .first_frame = first_.frame,
                 .count = wrong_frames_};
}

Finding Differences::wrong_length(std::uint64_t sampled, std::uint64_t end) const {
  return {
      .kind = Kind::kGolden,
      .place = place_,
      .symbol = comparison_.probe,
      .message = fmt::format("{} was sampled for {}, but {} has {}{}", comparison_.probe,
                             counted(sampled, "frame"), source_name(),
                             end == 0 ? "no values" : fmt::format("values up to frame {}", end - 1),
                             comparison_.frames == 0 ? ", so the comparison covers no frame" : ""),
      .first_frame = std::min(sampled, end)};
}

}  // namespace earsim::check
