// The result of a run, for the terminal and as JSON.
#pragma once

#include <string>

#include "sim/report/json.hpp"
#include "sim/run/result.hpp"

namespace earsim {

std::string run_text(const RunResult& result);
/// All but "host". docs/running.md lists the keys.
Json run_json(const RunResult& result);

}  // namespace earsim
