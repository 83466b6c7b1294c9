// What the wearer does, and when: lines such as "1.5 button" and "2 volume -6".
#pragma once

#include <string>
#include <vector>

#include "models/chip.hpp"

namespace earsim {

/// The file's events, in the order of their times. Throws InputError.
std::vector<ControlEvent> read_control_file(const std::string& path, int sample_rate);

}  // namespace earsim
