#include "sim/calibrate/calibration.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "isa/text/suggest.hpp"
#include "sim/config/chip_settings.hpp"
#include "sim/config/quantity.hpp"
#include "sim/host/workers.hpp"
#include "sim/power/power.hpp"
#include "sim/report/json.hpp"
#include "sim/report/text_table.hpp"

namespace earsim {
namespace {

/// The size given to an unknown that is 0 now: that at which it would be this share of the power.
constexpr double kShareOfNewCoefficient = 0.1;

void check_keys(const MeasurementFile& measurements) {
  std::vector<std::string> known{std::string(kRemainderScale)};
  for (const CoefficientFacts& coefficient : kCoefficients) known.emplace_back(coefficient.key);
  const std::vector<KeyToFit>& fit = measurements.fit;
  const bool fits_scale = std::ranges::contains(fit, kRemainderScale, &KeyToFit::key);
  for (const auto& [key, place] : fit) {
    if (!std::ranges::contains(known, key)) {
      const std::string hint = did_you_mean(key, known);
      throw InputError(
          place, fmt::format(
                     "'{}' cannot be fitted{}", key,
                     hint.empty() ? fmt::format("; these can: {}", fmt::join(known, ", ")) : hint));
    }
    if (std::ranges::count(fit, key, &KeyToFit::key) > 1) {
      throw InputError(place, fmt::format("'{}' is named twice", key));
    }
    if (fits_scale && key != kRemainderScale && key.starts_with("remainder.")) {
      throw InputError(place,
                       fmt::format("{} multiplies {}; fit one or the other", kRemainderScale, key));
    }
    for (const MeasuredRun& run : measurements.runs) {
      const auto set = std::ranges::find(run.request.settings, key, &Assignment::key);
      if (set == run.request.settings.end()) continue;
      throw InputError(set->place, fmt::format("'{}' is being fitted, so no run can set it", key));
    }
  }
}

struct CountedRun {
  Settings settings;
  Counters counters;

  /// With some coefficients given other values.
  Power power_with(const std::vector<FittedCoefficient>& coefficients,
                   const std::vector<double>& values) const {
    Settings changed = settings;
    for (std::size_t index = 0; index < values.size(); ++index) {
      const std::string& key = coefficients[index].before.declaration.key;
      changed.set({key, fmt::format("{}", values[index]), {"the fit"}}, Layer::kUser);
    }
    return estimate_power(changed, counters);
  }
};

std::vector<CountedRun> count_runs(const MeasurementFile& measurements, Engine engine, int jobs) {
  const std::vector<MeasuredRun>& runs = measurements.runs;
  std::vector<Design> designs;
  std::vector<Image> images;
  for (const MeasuredRun& run : runs) {
    DesignRequest request = run.request;
    request.platform = measurements.platform;
    images.push_back(assemble(assembly_input(designs.emplace_back(resolve(request)))));
    open_audio(run.audio, audio_request(designs.back()));  // to refuse it at once, if it is bad
  }
  const std::vector<JobOutcome> outcomes =
      run_jobs_with_progress("simulating", runs.size(), jobs, [&](std::size_t index) {
        const auto audio = open_audio(runs[index].audio, audio_request(designs[index]));
        return outcome_bytes(simulate(designs[index], images[index], *audio, {.engine = engine}));
      });
  std::vector<CountedRun> counted_runs;
  for (std::size_t index = 0; index < runs.size(); ++index) {
    const Outcome outcome = outcome_from_bytes(outcomes[index].value());
    if (outcome.failed()) {
      throw InputError(runs[index].place,
                       fmt::format("'{}' fails in simulation, so its power means "
                                   "nothing: {}",
                                   runs[index].name, outcome.failure));
    }
    counted_runs.push_back({designs[index].settings, outcome.steady.counters});
  }
  return counted_runs;
}

/// The watts of a run are `fixed` plus each unknown times its slope.
struct LinearPower {
  double fixed = 0;
  std::vector<double> slopes;
};

/// Power is linear in every coefficient, so pricing a run at two values of one gives its slope.
LinearPower linear_power(const CountedRun& run,
                         const std::vector<FittedCoefficient>& coefficients) {
  std::vector<double> values(coefficients.size());
  LinearPower linear{run.power_with(coefficients, values).total.value};
  for (std::size_t index = 0; index < values.size(); ++index) {
    values[index] = coefficients[index].before.declaration.max;
    linear.slopes.push_back((run.power_with(coefficients, values).total.value - linear.fixed) /
                            values[index]);
    values[index] = 0;
  }
  return linear;
}

/// Residuals count as shares of their measurements, and unknowns as multiples of their old values.
void fit(const std::vector<CountedRun>& runs, const Place& place, Calibration& calibration) {
  std::vector<FittedCoefficient>& coefficients = calibration.coefficients;
  std::vector<std::vector<double>> rows;
  std::vector<double> targets;
  for (std::size_t index = 0; index < runs.size(); ++index) {
    LinearPower linear = linear_power(runs[index], coefficients);
    const double measured = calibration.runs[index].measured_watts;
    for (double& slope : linear.slopes) slope /= measured;
    rows.push_back(linear.slopes);
    targets.push_back(1 - linear.fixed / measured);
  }
  std::vector<double> sizes;
  std::vector<double> priors;
  for (std::size_t column = 0; column < coefficients.size(); ++column) {
    double steepest = 0;
    for (const std::vector<double>& row : rows) steepest = std::max(steepest, row[column]);
    coefficients[column].exercised = steepest > 0;
    const double old = coefficients[column].before.value;
    sizes.push_back(old > 0 || steepest == 0 ? old : kShareOfNewCoefficient / steepest);
    priors.push_back(old > 0 ? 1 : 0);
    for (std::vector<double>& row : rows) row[column] *= sizes.back();
  }
  const std::vector<FittedUnknown> unknowns = fit_non_negative(rows, targets, priors);
  for (std::size_t column = 0; column < coefficients.size(); ++column) {
    FittedUnknown& after = coefficients[column].after = unknowns[column];
    after.value *= sizes[column];
    if (after.error) *after.error *= sizes[column];
    const Declaration& declaration = coefficients[column].before.declaration;
    if (after.value <= declaration.max) continue;
    throw InputError(
        place, fmt::format("'{}' would have to be {}, and can be {}; check the units of 'power'",
                           declaration.key, format_quantity(after.value, declaration.unit, 3),
                           declaration.range()));
  }
}

std::string entry_text(const FittedCoefficient& coefficient) {
  constexpr int kDigits = 6;
  const Declaration& declaration = coefficient.before.declaration;
  return fmt::format(
      "{}: {{value: {}, basis: {}}}\n", declaration.key,
      format_quantity(coefficient.after.value, declaration.unit, kDigits),
      coefficient.after.determined ? "fitted" : "assumed, note: The runs do not determine it");
}

}  // namespace

double Calibration::rms_residual() const {
  double sum = 0;
  for (const FittedRun& run : runs) sum += run.residual() * run.residual();
  return std::sqrt(sum / static_cast<double>(runs.size()));
}

Calibration calibrate(const MeasurementFile& measurements, Engine engine, int jobs) {
  check_keys(measurements);
  Settings settings = chip_settings();
  load_platform(measurements.platform, settings, measurements.platform_place);
  const std::vector<CountedRun> runs = count_runs(measurements, engine, jobs);
  Calibration calibration;
  for (const KeyToFit& unknown : measurements.fit) {
    calibration.coefficients.push_back({settings.at(unknown.key)});
  }
  for (std::size_t index = 0; index < runs.size(); ++index) {
    calibration.runs.push_back({measurements.runs[index].name, measurements.runs[index].watts,
                                runs[index].power_with({}, {}).total.value});
  }
  fit(runs, measurements.runs.front().place, calibration);

  std::vector<double> values(calibration.coefficients.size());
  std::ranges::transform(calibration.coefficients, values.begin(),
                         [](const FittedCoefficient& fitted) { return fitted.after.value; });
  for (std::size_t index = 0; index < runs.size(); ++index) {
    const Power power = runs[index].power_with(calibration.coefficients, values);
    calibration.runs[index].watts_after = power.total.value;
    for (std::size_t part = 0; part < kCoefficients.size(); ++part) {
      calibration.explained_watts[part] +=
          power.by_coefficient[part] / static_cast<double>(runs.size());
    }
  }
  return calibration;
}

std::string platform_text(const Calibration& calibration, const std::string& parent) {
  // A string of JSON is one of YAML too.
  std::string text = fmt::format(
      "format: {}\ndescription: Fitted by earsim calibrate to {}, with an RMS residual of {}\n"
      "extends: {}\n\n",
      kPlatformFormat, counted(calibration.runs.size(), "run"),
      percent(calibration.rms_residual(), 2), json_string(parent));
  for (const FittedCoefficient& coefficient : calibration.coefficients) {
    if (coefficient.exercised) text += entry_text(coefficient);
  }
  for (std::size_t part = 0; part < kCoefficients.size(); ++part) {
    text += fmt::format("{}: {{value: {}, basis: fitted}}\n", kCoefficients[part].explained_key(),
                        format_quantity(calibration.explained_watts[part], "W", 4));
  }
  return text;
}

}  // namespace earsim
