// The report of a run as one offline page.
#pragma once

#include <string>

#include "sim/page/close_up.hpp"
#include "sim/page/history.hpp"
#include "sim/run/result.hpp"

namespace earsim {

std::string run_page(const RunResult& result, const History& history, const CloseUp& close_up);

}  // namespace earsim
