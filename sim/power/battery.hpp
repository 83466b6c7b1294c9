// How long a cell feeds the chip, and whichever other loads the settings give.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sim/config/settings.hpp"

namespace earsim {

struct ZincAirCell {
  std::string_view size;
  double ampere_hours;  ///< assumed: makers' ratings lie around these
};
inline constexpr std::array<ZincAirCell, 4> kZincAirCells{
    {{"10", 0.100}, {"312", 0.180}, {"13", 0.300}, {"675", 0.620}}};

struct CellLife {
  std::string size;  ///< empty for a capacity that the user gave
  double ampere_hours = 0;
  double hours = 0;
};

struct OtherLoad {
  std::string name;
  std::optional<double> watts;  ///< nothing if it is not modelled
};

struct Battery {
  double watts = 0;  ///< the chip's and the other loads'
  std::vector<OtherLoad> loads;
  std::vector<CellLife> cells;
  CellLife chosen;

  /// The names of the loads that are not modelled.
  std::vector<std::string> left_out() const;
};

Battery battery_life(const Settings& settings, double chip_watts);

}  // namespace earsim
