// What a sweep found: a row for each point, the front, and how sure that is.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "sim/host/descriptor.hpp"
#include "sim/host/workers.hpp"
#include "sim/sweep/row.hpp"
#include "sim/sweep/study.hpp"

namespace earsim {

/// In how many draws of the power coefficients the conclusions stay as they are.
struct Robustness {
  std::size_t draws = 0;
  std::size_t same_front = 0;
  std::size_t same_order = 0;   ///< of the passing points, by power
  std::size_t same_lowest = 0;  ///< the passing point with the least power
};

class Findings {
 public:
  Findings(std::size_t points, const std::string& folder);

  /// Takes the outcome of Plan::run, or of the training that the point needed.
  void record(std::size_t point, const JobOutcome& outcome);
  /// Once every point is recorded: applies the constraints and finds the front.
  void judge(const Study& study);

  const std::vector<Row>& rows() const { return rows_; }
  bool on_front(std::size_t point) const { return on_front_[point]; }
  /// The point's result as JSON, or "null".
  std::string result(std::size_t point) const;
  const std::set<std::string>& notes() const { return notes_; }
  const Robustness& robustness() const { return robustness_; }
  std::size_t count(PointStatus status) const;
  std::size_t simulations() const;

 private:
  std::vector<Row> rows_;
  std::vector<bool> on_front_;
  std::set<std::string> notes_;
  Robustness robustness_;
  // Results wait on disk: a parent that grew with them would be slower to fork at every point.
  std::string folder_;
  Descriptor results_;
  std::vector<std::pair<std::uint64_t, std::size_t>> extents_;  ///< offset and size
  std::uint64_t result_bytes_ = 0;
};

}  // namespace earsim
