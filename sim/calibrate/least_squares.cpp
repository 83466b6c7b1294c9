#include "sim/calibrate/least_squares.hpp"

#include <Eigen/Cholesky>
#include <Eigen/Core>
#include <algorithm>
#include <cmath>
#include <limits>

namespace earsim {
namespace {

using Eigen::MatrixXd;
using Eigen::VectorXd;

/// A pull toward the priors that is too faint to matter unless the data says nothing.
constexpr double kFaintPull = 1e-6;
/// No measurement of power is taken to be better than this share, however well it fits.
constexpr double kLeastNoise = 1e-4;
constexpr double kLargestRelativeError = 0.5;

/// Minimises |rows x - targets|^2 + sum of (pull[j] (x[j] - priors[j]))^2.
struct PulledProblem {
  MatrixXd rows;
  VectorXd targets;
  VectorXd priors;
  VectorXd pull;

  MatrixXd normal_matrix() const {
    MatrixXd normal = rows.transpose().lazyProduct(rows);
    normal.diagonal() += pull.cwiseAbs2();
    return normal;
  }

  double misfit(const VectorXd& x) const { return (rows.lazyProduct(x) - targets).squaredNorm(); }

  /// The optimum is the unconstrained one of some set of unknowns, with the others held at 0. With
  /// so few unknowns every set can be tried, which cannot fail to converge.
  VectorXd solve() const {
    const Eigen::Index count = priors.size();
    const MatrixXd normal = normal_matrix();
    const VectorXd target =
        rows.transpose().lazyProduct(targets) + pull.cwiseAbs2().cwiseProduct(priors);
    VectorXd best;
    double least = std::numeric_limits<double>::infinity();
    for (unsigned held = 0; held < 1U << count; ++held) {
      MatrixXd matrix = normal;
      VectorXd right = target;
      for (Eigen::Index index = 0; index < count; ++index) {
        if ((held >> index & 1) == 0) continue;
        matrix.row(index).setZero();
        matrix.col(index).setZero();
        matrix(index, index) = 1;
        right(index) = 0;
      }
      const VectorXd x = matrix.ldlt().solve(right);
      const double cost = misfit(x) + (x - priors).cwiseProduct(pull).squaredNorm();
      if (x.minCoeff() < 0 || cost >= least) continue;
      least = cost;
      best = x;
    }
    return best;
  }

  /// Each unknown's variance, for noise of variance 1.
  VectorXd variances() const {
    const Eigen::LDLT<MatrixXd> factors(normal_matrix());
    VectorXd diagonal(priors.size());
    for (Eigen::Index index = 0; index < priors.size(); ++index) {
      const VectorXd unit = VectorXd::Unit(priors.size(), index);
      const VectorXd column = factors.solve(unit);
      diagonal(index) = column(index);
    }
    return diagonal;
  }
};

PulledProblem problem_of(const std::vector<std::vector<double>>& rows,
                         const std::vector<double>& targets, const std::vector<double>& priors) {
  const auto count = std::ssize(priors);
  PulledProblem problem{MatrixXd(rows.size(), count),
                        VectorXd::Map(targets.data(), std::ssize(targets)),
                        VectorXd::Map(priors.data(), count), VectorXd::Constant(count, kFaintPull)};
  for (Eigen::Index row = 0; row < std::ssize(rows); ++row) {
    for (Eigen::Index column = 0; column < count; ++column) {
      problem.rows(row, column) = rows[row][column];
    }
  }
  return problem;
}

}  // namespace

std::vector<FittedUnknown> fit_non_negative(const std::vector<std::vector<double>>& rows,
                                            const std::vector<double>& targets,
                                            const std::vector<double>& priors) {
  PulledProblem problem = problem_of(rows, targets, priors);
  VectorXd x = problem.solve();
  const VectorXd variances = problem.variances();
  // Each direction that only the pull fixes adds 1 to this sum.
  const double rank =
      static_cast<double>(priors.size()) - kFaintPull * kFaintPull * variances.sum();
  const double spare_rows = static_cast<double>(rows.size()) - std::round(rank);
  const double noise = spare_rows > 0 ? std::sqrt(problem.misfit(x) / spare_rows) : 0;

  std::vector<FittedUnknown> unknowns(priors.size());
  for (Eigen::Index index = 0; index < x.size(); ++index) {
    const double spread = std::sqrt(variances(index));
    const double believed_noise = std::max(noise, kLeastNoise);
    FittedUnknown& unknown = unknowns[index];
    unknown.determined = believed_noise * spread < kLargestRelativeError * std::max(x(index), 1.0);
    if (!unknown.determined) problem.pull(index) = believed_noise;
    if (unknown.determined && spare_rows > 0) unknown.error = noise * spread;
  }
  x = problem.solve();
  for (Eigen::Index index = 0; index < x.size(); ++index) unknowns[index].value = x(index);
  return unknowns;
}

}  // namespace earsim
