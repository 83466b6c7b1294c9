#include <fmt/core.h>

#include "support/catch.hpp"
#include "support/files.hpp"
#include "support/firmware_run.hpp"
#include "support/htk.hpp"

namespace earsim {
namespace {

struct FrameCost {
  std::map<std::string, double> rows;
  MemoryWords words;

  double cfx() const {
    return rows.at("viterbi") + rows.at("mel_binning") + rows.at("lifter_delta") +
           rows.at("control");
  }
  double hear() const {
    return rows.at("window") + rows.at("fft") + rows.at("magnitude") + rows.at("log") +
           rows.at("idct");
  }
  double data_words() const { return words.x + words.y + words.shared; }
};

/// The difference of two runs, so that boot and drain cancel.
FrameCost cost_of_a_frame(const std::vector<std::string>& settings) {
  constexpr std::size_t kFrames = 10;
  const Design design = resolve(test::request_for("hmm", settings));
  const auto cycles = [&](std::size_t hops) {
    return test::run_firmware(design, std::vector<Word24>(hops * design.framing.hop, 1000)).cycles;
  };
  FrameCost cost{cycles(2 * kFrames), assemble(assembly_input(design)).used};
  for (const auto& [row, fewer] : cycles(kFrames))
    cost.rows[row] = (cost.rows[row] - fewer) / kFrames;
  return cost;
}

TEST_CASE("the cycles in docs/validation.md are those of the firmware", "[hmm]") {
  const FrameCost plain = cost_of_a_frame({});
  const FrameCost tuned = cost_of_a_frame({"firmware.tuned=true"});
  const std::string page = read_file(test::project_path("docs/validation.md"));
  for (const std::string row : {"viterbi", "mel_binning", "lifter_delta", "control"}) {
    CHECK_THAT(page, ContainsText(fmt::format("| `{}` | {} | {} |", row, plain.rows.at(row),
                                              tuned.rows.at(row))));
  }
  CHECK(tuned.cfx() <= 1632 / 2.0);
  for (const auto& [row, published] : std::map<std::string, double>{
           {"window", 133}, {"fft", 521}, {"magnitude", 888}, {"log", 151}, {"idct", 104}}) {
    CHECK(plain.rows.at(row) == published);
  }
}

TEST_CASE("more cepstra cost CFX cycles and data, but little else", "[hmm]") {
  const FrameCost two = cost_of_a_frame({"firmware.mfcc=2"});
  const FrameCost eight = cost_of_a_frame({"firmware.mfcc=8"});
  CHECK(eight.cfx() > 1.6 * two.cfx());
  CHECK(eight.data_words() > 1.3 * two.data_words());
  CHECK(eight.hear() > two.hear());
  CHECK(eight.hear() < 1.1 * two.hear());
  CHECK(eight.words.program == two.words.program);
}

TEST_CASE("only the placement cfx_only runs on a chip without HEAR", "[hmm]") {
  const auto status = [](const std::string& placement) {
    return test::run_earsim({"run", "hmm", "--set", "hear.present=false", "--set",
                             "firmware.placement=" + placement})
        .status;
  };
  CHECK(status("cfx_only") == 0);
  CHECK(status("dual_core") == 1);
}

}  // namespace
}  // namespace earsim
