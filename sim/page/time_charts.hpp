// The page's charts against the time of the audio. They line up with one another.
#pragma once

#include "sim/html/markup.hpp"
#include "sim/page/history.hpp"
#include "sim/run/result.hpp"

namespace earsim {

/// Of every chart on the page, in pixels.
inline constexpr double kChartWidth = 960;

Markup load_and_power_charts(const RunResult& result, const History& history);
/// The decisions, if there are any, over a spectrogram of the first input.
Markup decisions_chart(const RunResult& result, const History& history);

}  // namespace earsim
