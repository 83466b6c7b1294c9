// The result of a run, for the terminal and as JSON.
#pragma once

#include <string>

#include "sim/report/json.hpp"
#include "sim/report/text_table.hpp"
#include "sim/run/result.hpp"

namespace earsim {

std::string run_text(const RunResult& result);
/// All but "host". docs/running.md lists the keys.
Json run_json(const RunResult& result);
/// "min", "mean" and "max"; null for firmware without frames.
Json per_frame_json(const CycleFigures& cycles, const RunResult& result);

// Parts of the text, which the page shows too.
std::string run_title(const Design& design);
TextTable inputs_table(const RunResult& result);
std::string cycles_title(const RunResult& result);
TextTable cycles_table(const RunResult& result);
std::string deadline_text(const RunResult& result);
/// The deadline, the latency and the memory.
TextTable budget_table(const RunResult& result);

}  // namespace earsim
