// What a sweep knows of a point once it has run, apart from the full result.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "sim/sweep/figures.hpp"

namespace earsim {

enum class PointStatus : std::uint8_t {
  kOk,
  kMissed,      ///< a deadline was missed
  kFault,       ///< the firmware stopped
  kExcluded,    ///< it runs, but breaks a constraint
  kInfeasible,  ///< it could not be built or run: `run` would call it bad input
  kCrashed,     ///< its process died
};
inline constexpr int kPointStatusCount = 6;
std::string_view status_name(PointStatus status);

struct Row {
  PointStatus status = PointStatus::kCrashed;
  std::string reason;
  /// For each of the study's searches, the value at which it ended.
  std::vector<std::string> found;
  FigureValues values = FigureValues(figures().size());
  /// Power in watts under each of a fixed list of draws of the uncertain coefficients.
  std::vector<float> power_draws;
  /// Those that its accuracy is the mean over, joined by commas.
  std::string classes;
  std::vector<std::string> notes;
  /// How many runs of the audio or the corpus were not in the cache.
  int simulated = 0;
};

/// One line of text, for the way from a worker to its parent.
std::string row_line(const Row& row);
Row row_from_line(std::string_view line);

}  // namespace earsim
