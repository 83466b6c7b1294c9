#include "sim/report/calibration_report.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "sim/config/quantity.hpp"
#include "sim/report/power_report.hpp"

namespace earsim {
namespace {

const char* remark_on(const FittedCoefficient& coefficient) {
  if (!coefficient.exercised) return "not determined: no run spends it, so it is unchanged";
  if (!coefficient.after.determined)
    return "not determined: others can make up for it in these runs";
  return coefficient.after.value == 0 ? "held at 0: the runs ask for less" : "";
}

}  // namespace

std::string calibration_text(const Calibration& calibration) {
  TextTable coefficients("lrrrl", {"coefficient", "before", "after", "standard error"});
  bool has_errors = false;
  for (const FittedCoefficient& coefficient : calibration.coefficients) {
    const auto& [before, after, exercised] = coefficient;
    const std::string& unit = before.declaration.unit;
    has_errors = has_errors || after.error;
    coefficients.add({before.declaration.key, format_quantity(before.value, unit, 4),
                      format_quantity(after.value, unit, 4),
                      after.error ? format_quantity(*after.error, unit, 3) : "unknown",
                      remark_on(coefficient)});
  }
  TextTable runs("lrrrr", {"run", "measured µW", "before", "after", "residual"});
  for (const FittedRun& run : calibration.runs) {
    runs.add({run.name, microwatts(run.measured_watts), microwatts(run.watts_before),
              microwatts(run.watts_after), signed_percent(run.residual(), 2)});
  }
  const bool has_spare_runs =
      has_errors || calibration.runs.size() > calibration.coefficients.size();
  return fmt::format("Coefficients\n{}\nRuns\n{}\n  RMS residual {}{}\n", coefficients.text(),
                     runs.text(), percent(calibration.rms_residual(), 2),
                     has_spare_runs ? "" : "; with no run to spare, a small one confirms nothing");
}

Json calibration_json(const Calibration& calibration) {
  Json json = {{"schema", kJsonSchema}, {"rms_residual", calibration.rms_residual()}};
  for (const auto& [before, after, exercised] : calibration.coefficients) {
    json["coefficients"].push_back({{"key", before.declaration.key},
                                    {"unit", before.declaration.unit},
                                    {"before", before.value},
                                    {"value", after.value},
                                    {"standard_error", json_or_null(after.error)},
                                    {"determined", after.determined}});
  }
  for (const FittedRun& run : calibration.runs) {
    json["runs"].push_back({{"name", run.name},
                            {"measured_mw", 1e3 * run.measured_watts},
                            {"before_mw", 1e3 * run.watts_before},
                            {"fitted_mw", 1e3 * run.watts_after},
                            {"residual", run.residual()}});
  }
  return json;
}

}  // namespace earsim
