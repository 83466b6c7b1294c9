// Nothing is lost: old files stay readable, inputs stay whole, and a full disk is an error.
#include "sim/report/saved_run.hpp"
#include "support/signals.hpp"

namespace earsim::test {

// Users hold files like those in tests/samples. Never write one again to make these pass: raise the
// format's version, and add a sample beside it.
TEST_CASE("models that were saved in format 1 still decide alike", "[safety]") {
  const auto [firmware, file, label] = GENERATE(table<std::string, std::string, std::string>({
      {"hmm", "hmm.mmf", "bright"},
      {"ann", "ann.model", "typing"},
      {"wann", "wann.model", "typing"},
      {"dhmm", "dhmm.model", "steady"},
      {"scene", "scene.model", "car"},
  }));
  const nlohmann::json json =
      earsim_json({"run", firmware, "--model", project_path("tests/samples/" + file)});
  CHECK(json["segments"][0]["label"] == label);
}

TEST_CASE("a result that was saved in schema 1 is still read", "[safety]") {
  const SavedRun run = read_saved_run(project_path("tests/samples/result.json"));
  CHECK(run.watts == Approx(0.225e-3).epsilon(1e-4));
  CHECK(run.frame_seconds == 0.004);
}

TEST_CASE("a platform that calibrate wrote in format 1 still gives its power", "[safety]") {
  const std::string platform = project_path("tests/samples/calibrated.yaml");
  const double milliwatts = earsim_json({"run", "--platform", platform})["power"]["total_mw"];
  CHECK(milliwatts == Approx(0.2409).epsilon(0.01));
}

TEST_CASE("an output does not replace a clip that only a worker reads", "[safety]") {
  const TemporaryFolder folder;
  write_signal(folder, "music/a.wav", 1, noise_signal(1, 0.9));
  const std::string clip = folder.path("music/a.wav");
  const std::string before = read_file(clip);
  const ProcessResult result = run_earsim({"eval", "--corpus", folder.path(), "--json", clip});
  CHECK(result.status == 2);
  CHECK_THAT(result.errors, ContainsText("this output is also an input"));
  CHECK((read_file(clip) == before));
}

TEST_CASE("a full disk behind standard output or standard error is bad input", "[safety]") {
  const std::string rest = GENERATE("config >/dev/full", "--version >/dev/full",
                                    "run fir 2>/dev/full", "run no_such_firmware 2>/dev/full");
  INFO(rest);
  CHECK(run_process({"sh", "-c", shell_line({earsim_path()}) + ' ' + rest}).status == 2);
}

TEST_CASE("a working folder that is gone stops only what needs it", "[safety]") {
  const auto status_of = [](const std::string& arguments) {
    const TemporaryFolder folder;
    return run_process({"sh", "-c", R"(cd "$1" && rmdir "$1" && "$2" )" + arguments, "sh",
                        folder.path(), earsim_path()})
        .status;
  };
  CHECK(status_of("config") == 0);
  CHECK(status_of("config --json out.json") == 2);
}

}  // namespace earsim::test
