#include <fmt/core.h>

#include <map>

#include "support/signals.hpp"

namespace earsim::test {

TEST_CASE("reproduce gives every table and figure, and labels stored accuracy", "[reproduce]") {
  const TemporaryFolder folder;
  const ProcessResult result = run_earsim({"reproduce", "-o", folder.path("out")});
  REQUIRE(result.status == 0);
  CHECK_THAT(result.output, ContainsText("Accuracy is STORED"));
  // After retraining a default model, measure firmware/accuracy.json again.
  CHECK_THAT(result.output, !ContainsText("have changed since"));
  const std::string report = read_file(folder.path("out/report.md"));
  for (const char* title : {"Dong, Table 1", "Freeman, Table 1", "Freeman, Table 2",
                            "Freeman, Table 3", "Freeman, Table 4", "four classifiers cost"}) {
    CHECK_THAT(report, ContainsText(title));
  }
  for (const std::string paper : {"dong", "freeman"}) {
    for (const char* figure : {"-figure-4.svg", "-figure-5.svg", "-figure-6.svg"}) {
      CHECK_THAT(report, ContainsText(paper + figure));
      CHECK_THAT(read_file(folder.path("out/" + paper + figure)), ContainsText("<svg"));
    }
  }
}

TEST_CASE("reproduce refuses corpora that will not do, before it starts", "[reproduce]") {
  const TemporaryFolder folder;
  folder.write("speech/a.wav", "");
  check_refused({"reproduce", "--corpus", folder.path()}, "give both");
  check_refused({"reproduce", "--corpus", folder.path(), "--train-corpus", folder.path()},
                "no folder for the class 'music'");
}

/// Sounds that any of the classifiers can tell apart, in three recordings a class. Freeman's
/// protocol needs 37 s of each of its classes.
void write_paper_corpus(const TemporaryFolder& folder, const std::string& split, int seed,
                        double freeman_seconds) {
  const std::map<std::string, double> poles{{"speech", -0.9}, {"music", 0},      {"car", 0.99},
                                            {"babble", 0.8},  {"traffic", 0.97}, {"typing", -0.8},
                                            {"white", 0}};
  for (const auto& [label, pole] : poles) {
    const bool dong_only = label == "speech" || label == "music" || label == "car";
    for (const char* take : {"a", "b", "c"}) {
      write_signal(folder, fmt::format("{}/{}/{}.wav", split, label, take),
                   dong_only ? 1 : freeman_seconds, noise_signal(seed++, pole));
    }
  }
}

TEST_CASE("reproduce measures accuracy on the given corpora, step by step", "[reproduce]") {
  const TemporaryFolder folder;
  write_paper_corpus(folder, "long", 0, 13);
  write_paper_corpus(folder, "short", 100, 2);
  const auto arguments = [&](const char* train, const char* test) {
    return std::vector<std::string>{"reproduce",
                                    "--train-corpus",
                                    folder.path(train),
                                    "--corpus",
                                    folder.path(test),
                                    "--runs",
                                    "1",
                                    "-o",
                                    folder.path("out")};
  };
  // One line, so before the first step.
  check_refused(arguments("short", "long"), "needs 37 s of the class 'babble'");

  const ProcessResult result = run_earsim(arguments("long", "short"));
  INFO(result.errors);
  REQUIRE(result.status == 0);
  CHECK_THAT(result.output, ContainsText("Accuracy is measured now"));
  CHECK_THAT(result.errors, ContainsText("(step 1 of 23)") && ContainsText("(step 23 of 23)"));
  const auto accuracy = nlohmann::json::parse(read_file(folder.path("out/accuracy.json")));
  for (const auto& [firmware, model] : accuracy["models"].items()) {
    CAPTURE(firmware);
    CHECK(model["model"].get<std::string>().empty());  // none of the default ones
    CHECK(model.value("full_windows", model["accuracy"]["frame"].get<double>()) > 0.9);
  }
  CHECK(accuracy["dong"]["4"]["same"]["mean"] > 0.9);
  CHECK(accuracy["freeman"]["same"]["ann"]["5"]["test"]["mean"] > 0.9);
}

TEST_CASE("the stored accuracy is what the chip scores today", "[reproduce]") {
  REQUIRE_SHARED();
  const auto stored = nlohmann::json::parse(read_file(project_path("firmware/accuracy.json")));
  for (const char* firmware : {"hmm", "ann", "wann", "dhmm"}) {
    CAPTURE(firmware);
    const nlohmann::json now =
        earsim_json({"eval", firmware, "--corpus", shared_path("corpus/test")});
    for (const char* figure : {"/accuracy/frame", "/stream/accuracy", "/stream/changes_missed"}) {
      const nlohmann::json::json_pointer place(figure);
      CHECK(now[place].get<double>() ==
            Approx(stored["models"][firmware][place].get<double>()).margin(1e-4));
    }
  }
}

}  // namespace earsim::test
