// The tables and plots of docs/exploration.md against the studies that they come from. Where one
// has changed, the sentences that reason from it need another look too.
#include <map>

#include "sim/config/quantity.hpp"
#include "sim/report/text_table.hpp"
#include "sim/sweep/sweep_bench.hpp"

namespace earsim::test {
namespace {

void check_page_says(const std::string& text) {
  INFO("docs/exploration.md should say: " << text);
  CHECK(read_file(project_path("docs/exploration.md")).contains(text));
}

/// Runs a built-in study, and holds its plot against the page's.
json studied(const std::string& name, const std::string& options = "") {
  const SweepBench bench;
  json sweep = bench.sweep(fmt::format("--study {} -o out {}", name, options));
  const bool same_plot = read_file(bench.folder.path("out/sweep.svg")) ==
                         read_file(project_path("docs/exploration/" + name + ".svg"));
  INFO("docs/exploration/" << name << ".svg should be the study's sweep.svg");
  CHECK(same_plot);
  return sweep;
}

double figure_at(const json& point, const char* path) {
  return point["result"][json::json_pointer(path)];
}
std::string setting_at(const json& point, const char* key) { return point["settings"][key]; }
double microwatts_at(const json& point) { return 1e3 * figure_at(point, "/power/total_mw"); }
double volts_at(const json& point) { return std::stod(setting_at(point, "supply")) / 1e3; }

std::string kilohertz_at(const json& point) {
  return grouped(parse_quantity(setting_at(point, "clock"), "Hz").value_or(0) / 1e3);
}

TEST_CASE("the page's study of the lowest clock and supply is current", "[sweep][exploration]") {
  const json sweep = studied("clock_and_supply");
  for (const json& point : sweep["points"]) {
    check_page_says(fmt::format(
        "| {} | {} | {} | {:.2f} | {} | {} | {:.1f} |", setting_at(point, "firmware.mfcc"),
        setting_at(point, "firmware.placement") == "dual_core" ? "CFX" : "HEAR",
        kilohertz_at(point), volts_at(point), percent(figure_at(point, "/cores/cfx/load"), 0),
        percent(figure_at(point, "/cores/hear/load"), 0), microwatts_at(point)));
  }
  CHECK(sweep["robustness"]["same_order"] == 200);

  const json corners = SweepBench().sweep(
      "--set firmware.tuned=true --vary clock=2.56MHz,520kHz --vary supply=1V,690mV,610mV -o out");
  const auto power = [&](int point) { return microwatts_at(corners["points"][point]); };
  CHECK(corners["points"][2]["status"] == "infeasible");
  check_page_says(fmt::format("| 2.56 MHz | {:.1f} | {:.1f} | too fast |", power(0), power(1)));
  check_page_says(
      fmt::format("| 520 kHz | {:.1f} | {:.1f} | {:.1f} |", power(3), power(4), power(5)));
}

TEST_CASE("the page's study of HEAR and the MACs is current", "[sweep][exploration]") {
  const std::map<std::string, std::string> hear{
      {"no HEAR", "none"}, {"HEAR", "one lane"}, {"HEAR with 2 lanes", "two lanes"}};
  const json sweep = studied("hear_and_macs");
  for (const json& point : sweep["points"]) {
    check_page_says(fmt::format("| {} | {} | {} | {:.2f} | {:.3f} | {:.1f} |",
                                hear.at(point["variant"]), setting_at(point, "cfx.macs"),
                                kilohertz_at(point), volts_at(point),
                                figure_at(point, "/area/total"), microwatts_at(point)));
  }
}

// It trains seven models, which takes minutes, so it runs only when asked for by its tag.
TEST_CASE("the page's study of the classifiers is current", "[.classifier_study]") {
  REQUIRE_SHARED();
  const json sweep =
      studied("classifiers", shell_line({"--train-corpus", shared_path("corpus/train"), "--corpus",
                                         shared_path("corpus/test")}));
  for (const json& point : sweep["points"]) {
    const double words =
        figure_at(point, "/memory/data_words") + figure_at(point, "/memory/program_words");
    check_page_says(fmt::format(" | {} | {} | {:.1f} | {} |", kilohertz_at(point), grouped(words),
                                microwatts_at(point),
                                percent(figure_at(point, "/accuracy/frame"))));
  }
  CHECK(sweep["robustness"]["same_order"] == 200);
}

}  // namespace
}  // namespace earsim::test
