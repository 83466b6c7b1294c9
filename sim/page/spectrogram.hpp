#pragma once

#include <string>
#include <vector>

#include "sim/page/history.hpp"

namespace earsim {

/// From the loudest bin down to black.
inline constexpr double kSpectrogramDecibels = 80;

/// A PNG image with a pixel for each bin, as a data URL. There must be a column.
std::string spectrogram_url(const std::vector<SpectrumColumn>& columns);

}  // namespace earsim
