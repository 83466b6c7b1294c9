// The one declaration of every setting that a platform file gives.
#pragma once

#include "isa/assembler/image.hpp"
#include "sim/config/settings.hpp"

namespace earsim {

/// Declared, and still without values.
Settings chip_settings();

MemoryWords memory_capacity(const Settings& settings);

}  // namespace earsim
