// How a probe differs from the values that it should have, frame by frame.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "sim/check/verdicts.hpp"
#include "sim/run/design.hpp"

namespace earsim::check {

/// What reports call the probe or the decision that a mark samples.
std::string sampled_name(const Mark& mark);

class Differences {
 public:
  /// `probe` is the first mark of its name. `against` is as in a Comparison.
  Differences(const Mark& probe, std::string against, double tolerance);

  /// Compares the values that `mark` sampled with as many at `wanted`, where NaN is "any".
  void add(std::uint64_t frame, const Mark& mark, std::span<const double> values,
           const double* wanted);

  const Comparison& comparison() const { return comparison_; }
  /// The first value that was wrong, or else nothing.
  std::optional<Finding> wrong_value(const Design& design) const;
  /// For a probe that was sampled that often, where values were wanted for frames before `end`.
  Finding wrong_length(std::uint64_t sampled, std::uint64_t end) const;

 private:
  struct Mismatch {
    std::uint64_t frame = 0;
    const Mark* mark = nullptr;
    std::size_t element = 0;
    double value = 0;
    double wanted = 0;
  };

  std::string source_name() const;

  Place place_;
  Comparison comparison_;
  std::uint64_t wrong_frames_ = 0;
  Mismatch first_;
};

}  // namespace earsim::check
