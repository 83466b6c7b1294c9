#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "sim/reproduce/accuracy_study.hpp"
#include "sim/reproduce/sections.hpp"

namespace earsim {
namespace {

/// "70.0% (52 to 87)".
std::string frames_with_interval(const Json& accuracy) {
  const Json& interval = accuracy.at("frame_interval");
  std::string frames = percent(accuracy.at("frame"));
  if (interval.is_null()) return frames;
  return fmt::format("{} ({:.0f} to {:.0f})", frames, 100 * interval[0].get<double>(),
                     100 * interval[1].get<double>());
}

PaperSection default_models(const Json& models) {
  TextTable table("lrrrrrrr", {"firmware", "frames (95%)", "clips", "full windows", "floating",
                               "stream", "switch", "false/min"});
  for (const char* firmware : kPaperClassifiers) {
    const Json& model = models.at(firmware);
    const Json& stream = model.at("stream");
    const Json& median = stream.at("switch_seconds").at("median");
    table.add({firmware, frames_with_interval(model.at("accuracy")),
               percent(model.at("accuracy").at("clip")),
               model.contains("full_windows") ? percent(model.at("full_windows")) : "",
               fmt::format("{:+.2f}", 100 * model.at("floating_point_gain").get<double>()),
               percent(stream.at("accuracy")),
               median.is_null() ? "never" : fmt::format("{:.2f} s", median.get<double>()),
               fmt::format("{:.1f}", stream.at("false_switches_per_minute").get<double>())});
  }
  return {"The default models, on unseen recordings",
          "hmm has other classes than the rest, so its row does not compare with theirs. \"Full "
          "windows\" leaves out the start of each clip and never answers \"unknown\". \"Floating\" "
          "is the points that floating point gains over fixed, between the host's two references.",
          table};
}

PaperSection dong_figure_6(const Json& dong) {
  constexpr double kPublishedPercent = 95;
  TextTable table("rrrrl", {"cepstra", "unseen: frames (95%)", "clips",
                            "same recordings: mean (range)", "published"});
  Plot plot{"Accuracy against the size of the feature vector",
            {"cepstra, each with a delta"},
            {"frames right, %", 0, 100},
            {{"unseen recordings"},
             {"the same recordings"},
             {"published", {{4, kPublishedPercent, "over 95%"}}, PlotSeries::Style::kPoints}}};
  const std::array<const char*, kDongCepstra.size()> published{"", "over 95%", "a little more",
                                                               "less"};
  for (std::size_t index = 0; index < kDongCepstra.size(); ++index) {
    const int cepstra = kDongCepstra[index];
    const Json& unseen = dong.at(std::to_string(cepstra)).at("unseen").at("accuracy");
    const Json& same = dong.at(std::to_string(cepstra)).at("same");
    table.add(
        {std::to_string(cepstra), frames_with_interval(unseen), percent(unseen.at("clip")),
         fmt::format("{} ({:.0f} to {:.0f})", percent(same.at("mean")),
                     100 * same.at("lowest").get<double>(), 100 * same.at("highest").get<double>()),
         published[index]});
    plot.series[0].points.push_back({1.0 * cepstra, 100 * unseen.at("frame").get<double>()});
    plot.series[1].points.push_back({1.0 * cepstra, 100 * same.at("mean").get<double>()});
  }
  return {
      "Dong, Figure 6: accuracy against cepstra",
      fmt::format("Unseen recordings are the fair test. With the same recordings, three a class, "
                  "the first 74% of each clip trains and the rest tests; {} of recordings.",
                  counted(dong.front().at("same").at("draws"), "draw")),
      table, "dong-figure-6.svg", plot};
}

}  // namespace

PaperSections accuracy_sections(const Json& accuracy) {
  PaperSections sections{default_models(accuracy.at("models")), dong_figure_6(accuracy.at("dong"))};
  const PaperSections freeman = freeman_sections(accuracy.at("freeman"));
  sections.append_range(freeman);
  return sections;
}

}  // namespace earsim
