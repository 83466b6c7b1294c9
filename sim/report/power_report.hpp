// The power of a run in words, for the terminal and the page, and as JSON.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "sim/report/json.hpp"
#include "sim/report/text_table.hpp"
#include "sim/run/result.hpp"

namespace earsim {

/// "12.3", or more digits where that would show a small power as none.
std::string microwatts(double watts);
/// "1,000 h, 42 days".
std::string life_text(const CellLife& life);
/// "size 312" or "250 mAh".
std::string cell_name(const CellLife& life);
/// Which loads the battery's life leaves out, or that it leaves out none.
std::string loads_text(const Battery& battery);

/// Each component with its range, share and basis, and the total.
TextTable component_table(const RunResult& result);
/// Each function with its energy; then the idle and fixed parts, and the total.
TextTable function_energy_table(const RunResult& result);
/// What there is to say beside the components: the fit, the parts, the limit and the battery.
TextTable power_facts(const RunResult& result);

Json power_json(const RunResult& result);
Json battery_json(const Battery& battery);

}  // namespace earsim
