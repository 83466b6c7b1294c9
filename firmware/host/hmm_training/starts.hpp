// Where Baum-Welch begins. It only climbs to the nearest maximum, so that matters.
#pragma once

#include <cstdint>

#include "firmware/host/hmm_training/baum_welch.hpp"
#include "firmware/host/training/random.hpp"

namespace earsim::host {

/// The choices of the firmware parameter `topology`, in their order.
enum class Topology : std::uint8_t { kLeftRight, kErgodic };

struct HmmShape {
  Topology topology = Topology::kLeftRight;
  std::size_t states = 3;
};

/// The mean and variance of all the frames.
Gaussian overall_gaussian(const Takes& takes, std::span<const double> variance_floors);

/// A trained model, with one Gaussian a state, from start number `start`. A left-right model's
/// start 0 cuts each recording into equal parts and realigns them, as HTK's HInit does. Every other
/// start takes its states from a random clustering: of long stretches for a left-right model, whose
/// states last, and of short ones for an ergodic.
FittedHmm train_from_start(const Takes& takes, const HmmShape& shape, int start, Random random,
                           std::span<const double> variance_floors, double tolerance);

/// Splits each state's heaviest Gaussians until it has `size`, retraining after each doubling.
FittedHmm grow_mixtures(FittedHmm fitted, std::size_t size, const Takes& takes,
                        std::span<const double> variance_floors, double tolerance);

}  // namespace earsim::host
