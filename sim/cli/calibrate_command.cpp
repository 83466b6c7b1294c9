#include <algorithm>
#include <filesystem>
#include <nlohmann/json.hpp>

#include "sim/cli/command.hpp"
#include "sim/cli/design_options.hpp"
#include "sim/cli/result_output.hpp"
#include "sim/config/references.hpp"
#include "sim/report/calibration_report.hpp"

namespace earsim {
namespace {

class CalibrateCommand : public Command {
 public:
  Usage usage() override {
    return {"calibrate",
            "Fit coefficients of the power model to measurements, and write a platform file",
            {"earsim calibrate bench.yaml -o my_chip.yaml",
             "earsim calibrate bench.yaml --fit remainder.clock --fit remainder.leakage"},
            {{"MEASUREMENTS", &measurements_, "", "Runs and their measured power, in YAML", true},
             {"-o,--output", &output_, "FILE", "Write the fitted platform"},
             {"--fit", &fit_, "KEY", "A coefficient to fit, in place of those in the file"},
             {"--platform", &platform_, "NAME|FILE", "The platform to start from, likewise"},
             engine_option(engine_),
             jobs_option(jobs_),
             json_option(json_)}};
  }

  ExitStatus execute() override {
    MeasurementFile measurements = read_measurements(measurements_);
    if (!platform_.empty()) {
      measurements.platform = platform_;
      measurements.platform_place = {"--platform"};
    }
    if (!fit_.empty()) measurements.fit.clear();
    for (const std::string& key : fit_) measurements.fit.push_back({key, {"--fit"}});

    const Engine engine = parse_engine(engine_);
    ResultOutput output(json_, engine);
    const auto platform_file = output.open(output_);
    const Calibration calibration = calibrate(measurements, engine, jobs_);
    if (platform_file) {
      platform_file->commit(platform_text(calibration, as_seen_from_output(measurements.platform)));
    }
    output.write(calibration_json(calibration), calibration_text(calibration));
    return ExitStatus::kSuccess;
  }

 private:
  std::string as_seen_from_output(const std::string& platform) const {
    if (std::ranges::contains(built_in_platforms(), platform)) return platform;
    const std::filesystem::path folder = std::filesystem::absolute(output_).parent_path();
    return unlike_built_in(std::filesystem::proximate(platform, folder), built_in_platforms());
  }

  std::string measurements_;
  std::string output_;
  std::vector<std::string> fit_;
  std::string platform_;
  std::string engine_;
  int jobs_ = 1;
  std::string json_;
};

}  // namespace

std::unique_ptr<Command> make_calibrate_command() { return std::make_unique<CalibrateCommand>(); }

}  // namespace earsim
