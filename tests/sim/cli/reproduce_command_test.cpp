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

TEST_CASE("the stored accuracy is what the chip scores today", "[reproduce]") {
  REQUIRE_SHARED();
  const auto stored = nlohmann::json::parse(read_file(project_path("firmware/accuracy.json")));
  for (const char* firmware : {"hmm", "ann", "wann", "dhmm"}) {
    CAPTURE(firmware);
    const nlohmann::json now =
        earsim_json({"eval", firmware, "--corpus", shared_path("corpus/test")});
    CHECK(now["accuracy"]["frame"].get<double>() ==
          Approx(stored["models"][firmware]["accuracy"]["frame"].get<double>()).margin(1e-3));
  }
}

}  // namespace earsim::test
