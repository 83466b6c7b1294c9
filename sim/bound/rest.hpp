// Proves where HEAR is at rest, so that an access to shared RAM can meet no conflict there.
#pragma once

#include <vector>

#include "sim/bound/outline.hpp"
#include "sim/bound/stepper.hpp"

namespace earsim::bound {

/// By program address: whether no chain can be running whenever that instruction does. The
/// stepper's writes() must be those of the whole program.
std::vector<bool> find_rest(const ChipConfig& config, const Image& image, const Outline& outline,
                            Stepper& stepper);

}  // namespace earsim::bound
