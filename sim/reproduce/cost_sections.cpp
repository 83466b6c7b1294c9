#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <stdexcept>

#include "sim/host/workers.hpp"
#include "sim/report/run_report.hpp"
#include "sim/reproduce/accuracy_study.hpp"
#include "sim/reproduce/sections.hpp"
#include "sim/run/simulate.hpp"

namespace earsim {
namespace {

/// The size of feature vector in Dong's Table 1.
constexpr int kTableOneCepstra = 4;

std::string hmm_run_name(int cepstra) { return fmt::format("hmm {}", cepstra); }

std::string cost_of(const DesignRequest& request, const std::string& audio_path) {
  const Design design = resolve(request);
  const Image image = assemble(assembly_input(design));
  const Outcome outcome =
      simulate(design, image, *open_audio(audio_path, audio_request(design)), {});
  if (outcome.failed()) throw std::runtime_error(outcome.failure);
  return json_text(run_json(summarise(design, image, outcome)));
}

std::vector<std::string> beside_published(const std::string& core, const std::string& name,
                                          double ours, const Json& published,
                                          const std::string& basis) {
  if (published.is_null()) return {core, name, grouped(ours), "", "", basis};
  return {core,
          name,
          grouped(ours),
          grouped(published),
          signed_percent(ours / published.get<double>() - 1),
          basis};
}

PaperSection dong_table_1(const Json& run) {
  TextTable table("llrrrl", {"core", "function", "ours", "published", "difference", "basis"});
  for (const auto& [core, title] : {std::pair{"cfx", "CFX"}, std::pair{"hear", "HEAR"}}) {
    for (const Json& function : run.at("functions")) {
      if (function.at("core") != core) continue;
      table.add(beside_published(title, function.at("name"),
                                 function.at("cycles_per_frame").at("mean"),
                                 function.at("published"), function.at("basis")));
    }
    const Json& total = run.at("cores").at(core);
    table.add(
        beside_published(title, "total", total.at("cycles_per_frame"), total.at("published"), ""));
  }
  return {"Dong, Table 1: cycles a frame with 4 cepstra",
          "HEAR's costs are fitted to this table, so their agreement is calibration. Our "
          "instruction set and code were written knowing its CFX counts.",
          table};
}

PaperSection dong_figure_4(const Json& costs) {
  TextTable table("rrrrrrr", {"cepstra", "CFX", "load", "published", "HEAR", "load", "published"});
  Plot plot{"Cycles against the size of the feature vector",
            {"cepstra, each with a delta"},
            {"cycles a frame, of 10,240", 0},
            {{"CFX"}, {"HEAR"}, {"published", {}, PlotSeries::Style::kPoints}}};
  for (const int cepstra : kDongCepstra) {
    std::vector<std::string> row{std::to_string(cepstra)};
    std::size_t series = 0;
    for (const Json& core : costs.at(hmm_run_name(cepstra)).at("cores")) {
      const Json& published = core.at("published");
      row.insert(row.end(), {grouped(core.at("cycles_per_frame")), percent(core.at("load")),
                             published.is_null() ? "" : grouped(published)});
      PlotSeries& ours = plot.series[series++];
      ours.points.push_back({1.0 * cepstra, core.at("cycles_per_frame")});
      if (!published.is_null())
        plot.series.back().points.push_back({1.0 * cepstra, published, ours.name});
    }
    table.add(row);
  }
  return {"Dong, Figure 4: cycles a frame against cepstra",
          "The paper finds a steep rise on the CFX and a slight one on HEAR.", table,
          "dong-figure-4.svg", plot};
}

PaperSection dong_figure_5(const Json& costs) {
  TextTable table("rrr", {"cepstra", "data words", "program words"});
  Plot plot{"Memory against the size of the feature vector",
            {"cepstra, each with a delta"},
            {"words", 0},
            {{"data"}, {"program"}}};
  for (const int cepstra : kDongCepstra) {
    const Json& memory = costs.at(hmm_run_name(cepstra)).at("memory");
    table.add({std::to_string(cepstra), grouped(memory.at("data_words")),
               grouped(memory.at("program_words"))});
    plot.series[0].points.push_back({1.0 * cepstra, memory.at("data_words")});
    plot.series[1].points.push_back({1.0 * cepstra, memory.at("program_words")});
  }
  return {"Dong, Figure 5: memory against cepstra",
          "The paper finds that data memory grows and program memory hardly does; its text gives "
          "no figures.",
          table, "dong-figure-5.svg", plot};
}

}  // namespace

Json measure_costs(const std::string& audio_path, int jobs) {
  std::vector<std::pair<std::string, DesignRequest>> runs;
  runs.reserve(kPaperClassifiers.size() + kDongCepstra.size());
  for (const char* firmware : kPaperClassifiers)
    runs.emplace_back(firmware, DesignRequest{firmware});
  for (const int cepstra : kDongCepstra) {
    runs.emplace_back(hmm_run_name(cepstra), request_with_parameter("hmm", "mfcc", cepstra));
  }
  const std::vector<JobOutcome> outcomes = run_jobs(runs.size(), jobs, [&](std::size_t index) {
    return cost_of(runs[index].second, audio_path);
  });
  Json costs;
  for (std::size_t index = 0; index < runs.size(); ++index) {
    costs[runs[index].first] = Json::parse(outcomes[index].value());
  }
  return costs;
}

PaperSections dong_cost_sections(const Json& costs) {
  return {dong_table_1(costs.at(hmm_run_name(kTableOneCepstra))), dong_figure_4(costs),
          dong_figure_5(costs)};
}

PaperSection cost_comparison(const Json& costs) {
  TextTable table("lrrrrrrr", {"firmware", "CFX cycles", "load", "HEAR cycles", "load",
                               "data words", "program words", "mW"});
  for (const char* firmware : kPaperClassifiers) {
    const Json& run = costs.at(firmware);
    std::vector<std::string> row{firmware};
    for (const Json& core : run.at("cores")) {
      row.insert(row.end(), {grouped(core.at("cycles_per_frame")), percent(core.at("load"))});
    }
    row.insert(row.end(), {grouped(run.at("memory").at("data_words")),
                           grouped(run.at("memory").at("program_words")),
                           fmt::format("{:.3f}", run.at("power").at("total_mw").get<double>())});
    table.add(row);
  }
  return {"What the four classifiers cost",
          "Mean cycles in 4 ms, at 2.56 MHz. Most of the power is fitted, so that hmm meets the "
          "published 0.225 mW; the others are priced with the same coefficients.",
          table};
}

}  // namespace earsim
