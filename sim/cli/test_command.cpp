#include <fmt/format.h>

#include <filesystem>
#include <nlohmann/json.hpp>

#include "sim/cli/command.hpp"
#include "sim/cli/design_options.hpp"
#include "sim/cli/result_output.hpp"
#include "sim/host/input_file.hpp"
#include "sim/report/text_table.hpp"
#include "sim/routine/harness.hpp"

namespace earsim {
namespace {

std::vector<std::string> test_files_of(const Firmware& firmware) {
  std::vector<std::string> paths;
  const std::filesystem::path folder = firmware.folder();
  for (const std::string& name : list_folder(folder.empty() ? "." : folder.string())) {
    if (name.ends_with(routine::kTestFileSuffix)) paths.push_back((folder / name).string());
  }
  if (paths.empty()) {
    throw InputError({firmware.folder()}, fmt::format("there is no *{} here; name one with --tests",
                                                      routine::kTestFileSuffix));
  }
  return paths;
}

class TestCommand : public Command {
 public:
  Usage usage() override {
    return {"test",
            "Run unit tests of a firmware's routines",
            {"earsim test my_firmware", "earsim test hmm --tests mel.test.yaml"},
            design_.options() +
                Options{{"--tests", &paths_, "FILE",
                         "A file of tests (default: each *.test.yaml in the firmware's folder)"},
                        jobs_option(jobs_),
                        json_option(json_path_)}};
  }

  ExitStatus execute() override {
    const DesignRequest request = design_.request();
    if (paths_.empty()) paths_ = test_files_of(Firmware(request.firmware));
    std::vector<routine::TestFile> files;
    files.reserve(paths_.size());
    for (const std::string& path : paths_) files.push_back(routine::load_test_file(path, request));
    ResultOutput output(json_path_, Engine::kInterpreter);

    Json rows = Json::array();
    std::string text;
    std::size_t failed = 0;
    for (const routine::TestFile& file : files) {
      const routine::RoutineTest* test = file.tests.data();
      for (const auto& [cycles, failures] : routine::run_tests(file, jobs_)) {
        text += fmt::format("{:6}  {} ({})\n", failures.empty() ? "ok" : "FAILED", test->name,
                            counted(cycles, "cycle"));
        for (const std::string& failure : failures) text += fmt::format("{:8}{}\n", "", failure);
        rows.push_back({{"name", test->name},
                        {"file", test->place.source},
                        {"line", test->place.line},
                        {"cycles", cycles},
                        {"failures", failures}});
        failed += failures.empty() ? 0 : 1;
        ++test;
      }
    }
    text += fmt::format("{} of {} passed\n", rows.size() - failed, counted(rows.size(), "test"));
    output.write({{"schema", kJsonSchema}, {"tests", rows}}, text);
    return failed == 0 ? ExitStatus::kSuccess : ExitStatus::kFirmwareFailed;
  }

 private:
  DesignOptions design_;
  std::vector<std::string> paths_;
  int jobs_ = 1;
  std::string json_path_;
};

}  // namespace

std::unique_ptr<Command> make_test_command() { return std::make_unique<TestCommand>(); }

}  // namespace earsim
