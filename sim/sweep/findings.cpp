#include "sim/sweep/findings.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <limits>
#include <numeric>

#include "sim/sweep/pareto.hpp"

namespace earsim {
namespace {

/// Ranks the passing points with one list of their powers.
class Ranking {
 public:
  Ranking(const std::vector<Row>& rows, const std::vector<std::size_t>& objectives)
      : rows_(rows), objectives_(objectives) {
    for (std::size_t point = 0; point < rows.size(); ++point) {
      if (rows[point].status == PointStatus::kOk) passing_.push_back(point);
    }
  }

  const std::vector<std::size_t>& passing() const { return passing_; }

  /// Of the passing points: under one draw, or as reported.
  std::vector<double> powers(std::optional<std::size_t> draw = std::nullopt) const {
    std::vector<double> watts;
    watts.reserve(passing_.size());
    for (const std::size_t point : passing_) {
      watts.push_back(draw ? rows_[point].power_draws.at(*draw) : cost(point, power_));
    }
    return watts;
  }

  std::vector<bool> front(const std::vector<double>& watts) const {
    std::vector<std::vector<double>> costs(passing_.size());
    for (std::size_t i = 0; i < passing_.size(); ++i) {
      for (const std::size_t figure : objectives_) {
        costs[i].push_back(figure == power_ ? watts[i] : cost(passing_[i], figure));
      }
    }
    return pareto_front(costs);
  }

 private:
  /// A figure that a point lacks counts as the worst.
  double cost(std::size_t point, std::size_t figure) const {
    const std::optional<double>& value = rows_[point].values[figure];
    if (!value) return std::numeric_limits<double>::infinity();
    return figures()[figure].more_is_better ? -*value : *value;
  }

  const std::vector<Row>& rows_;
  const std::vector<std::size_t>& objectives_;
  std::vector<std::size_t> passing_;
  std::size_t power_ = find_figure("power", {});
};

Robustness robustness_of(const Ranking& ranking, std::size_t draws) {
  const std::vector<double> reported = ranking.powers();
  const std::vector<bool> front = ranking.front(reported);
  std::vector<std::size_t> order(reported.size());
  std::ranges::iota(order, 0);
  std::ranges::stable_sort(order, {}, [&](std::size_t i) { return reported[i]; });

  Robustness robustness{draws};
  for (std::size_t draw = 0; draw < draws; ++draw) {
    const std::vector<double> watts = ranking.powers(draw);
    robustness.same_front += ranking.front(watts) == front ? 1 : 0;
    robustness.same_order +=
        std::ranges::is_sorted(order, {}, [&](std::size_t i) { return watts[i]; }) ? 1 : 0;
    robustness.same_lowest += watts[order.front()] == std::ranges::min(watts) ? 1 : 0;
  }
  return robustness;
}

}  // namespace

Findings::Findings(std::size_t points, const std::string& folder)
    : rows_(points),
      on_front_(points),
      folder_(folder),
      results_(Descriptor::nameless_file(folder)),
      extents_(points) {
  if (!results_) throw_system_error(folder, "write in the folder");
}

void Findings::record(std::size_t point, const JobOutcome& outcome) {
  Row& row = rows_[point];
  if (outcome.kind != JobOutcome::Kind::kDone) {
    const bool crashed = outcome.kind == JobOutcome::Kind::kCrashed;
    row.status = crashed ? PointStatus::kCrashed : PointStatus::kInfeasible;
    row.reason = outcome.bytes;
    return;
  }
  const std::string_view bytes = outcome.bytes;
  const std::string_view result = bytes.substr(bytes.find('\n') + 1);
  row = row_from_line(bytes.substr(0, bytes.find('\n')));
  for (std::string& note : std::exchange(row.notes, {})) notes_.insert(std::move(note));
  if (!results_.write_all(result)) throw_system_error(folder_, "write in the folder");
  extents_[point] = {result_bytes_, result.size()};
  result_bytes_ += result.size();
}

void Findings::judge(const Study& study) {
  for (Row& row : rows_) {
    for (const Constraint& constraint : study.constraints) {
      if (row.status != PointStatus::kOk) break;
      if (const std::optional<std::string> breach = constraint.breach(row.values)) {
        row.status = PointStatus::kExcluded;
        row.reason = *breach;
      }
    }
  }
  const Ranking ranking(rows_, study.objectives);
  const std::vector<std::size_t>& passing = ranking.passing();
  const std::vector<bool> front = ranking.front(ranking.powers());
  for (std::size_t i = 0; i < passing.size(); ++i) on_front_[passing[i]] = front[i];
  if (passing.size() < 2) return;
  robustness_ = robustness_of(ranking, rows_[passing.front()].power_draws.size());
}

std::string Findings::result(std::size_t point) const {
  const auto [offset, size] = extents_[point];
  if (size == 0) return "null";
  std::string text(size, '\0');
  if (::pread(results_.number(), text.data(), size, static_cast<off_t>(offset)) !=
      std::ssize(text)) {
    throw_system_error(folder_, "read the results back");
  }
  return text;
}

std::size_t Findings::count(PointStatus status) const {
  return std::ranges::count(rows_, status, &Row::status);
}

std::size_t Findings::simulations() const {
  std::size_t total = 0;
  for (const Row& row : rows_) total += row.simulated;
  return total;
}

}  // namespace earsim
