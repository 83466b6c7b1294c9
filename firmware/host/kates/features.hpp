// Kates's four features of each 200 ms block of 16 kHz audio (Freeman et al. 2007, section 3.2),
// as firmware/lib/kates.asm computes them. They come from the 49 Hamming spectra of 128 samples,
// 64 apart, that lie inside the block. None depends on the level.
#pragma once

#include <string>
#include <vector>

#include "firmware/host/model_kind.hpp"

namespace earsim::host {

/// In a vector of features:
///   0  log2 of the mean frequency, in bins of 125 Hz
///   1  the slope below that frequency, in dB an octave
///   2  the slope above it
///   3  log2 of the envelope modulation: the mean of the spectra's sums over their deviation
/// The two ratios are in logarithms because they span decades, which suits neither a small network
/// nor a codebook.
inline constexpr std::size_t kKatesFeatures = 4;

inline constexpr std::size_t kKatesFrame = 128;
inline constexpr std::size_t kKatesHop = 64;
inline constexpr std::size_t kKatesBlockFrames = 50;
inline constexpr std::size_t kKatesBlockSamples = kKatesBlockFrames * kKatesHop;
/// The last frame of a block reaches into the next, and is left out.
inline constexpr std::size_t kKatesSpectra = kKatesBlockFrames - 1;
inline constexpr std::size_t kKatesBins = kKatesFrame / 2;  ///< 1 to 64
/// A line needs two points, so the split between the slopes stays this far from either end.
inline constexpr int kKatesLeastBins = 2;
/// In dB an octave for each doubling of magnitude in an octave.
inline constexpr double kDecibelsPerDoubling = 6.020599913279624;
/// In doublings an octave. Only a pure tone is steeper.
inline constexpr int kKatesSteepest = 16;
inline constexpr double kKatesLargestModulation = 100;

/// The features of one whole block after another.
std::vector<double> kates_features(Samples samples, Arithmetic arithmetic = Arithmetic::kFloating);

/// Of a single block, bit for bit as on the chip.
std::vector<Word24> fixed_kates_block(Samples block);

std::string kates_feature_name(std::size_t feature);

}  // namespace earsim::host
