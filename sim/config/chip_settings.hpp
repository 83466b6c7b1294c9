// The one declaration of every setting that a platform file gives.
#pragma once

#include "models/config.hpp"
#include "sim/config/settings.hpp"

namespace earsim {

/// Declared, and still without values.
Settings chip_settings();

/// Throws InputError for values that are each in range, but that no chip can have.
ChipConfig chip_config(const Settings& settings);

MemoryWords memory_capacity(const Settings& settings);

}  // namespace earsim
