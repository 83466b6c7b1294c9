// What a fit found, for the terminal and as JSON.
#pragma once

#include <string>

#include "sim/calibrate/calibration.hpp"
#include "sim/report/json.hpp"

namespace earsim {

std::string calibration_text(const Calibration& calibration);
Json calibration_json(const Calibration& calibration);

}  // namespace earsim
