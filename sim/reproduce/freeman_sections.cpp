// Every published figure here is from the tables or the text of Freeman, Dony and Areibi (2007).
#include <fmt/format.h>

#include <map>
#include <nlohmann/json.hpp>

#include "sim/reproduce/accuracy_study.hpp"
#include "sim/reproduce/sections.hpp"

namespace earsim {
namespace {

constexpr std::array kFreemanClasses{"babble", "traffic", "typing", "white"};
constexpr std::array kProtocols{std::pair{"unseen", "unseen recordings"},
                                std::pair{"same", "the same recordings"}};

/// Percentages; 0 where the paper's text gives none.
struct PublishedRuns {
  double mean = 0;
  double best = 0;
};

/// What the paper says of one classifier, in the order of kFreemanSeries.
struct PublishedClassifier {
  int table;
  int figure;
  const char* axis;
  const char* remark;
  /// For each true class, the percentage that went to each class, and to "unknown".
  std::array<std::array<double, 5>, 4> confusion;
  PublishedRuns training;
  std::map<int, PublishedRuns> testing;  ///< by size
};

const std::array<PublishedClassifier, 3>& published_classifiers() {
  static const std::array<PublishedClassifier, 3> all{{
      {1,
       4,
       "hidden nodes",
       "Over all sizes, the paper's means are 75.5 to 78.8%, and its best runs 84.9 to 92.7%.",
       {{{87.5, 6.2, 0, 0, 6.2},
         {10.4, 75, 4.2, 0, 10.4},
         {0, 4.2, 93.8, 0, 2.1},
         {0, 0, 0, 100, 0}}},
       {95.4, 90.5},
       {{5, {78.6, 89.1}}}},
      {2,
       5,
       "codebook values",
       "The paper finds 3, 4 and 6 alike, and 5 much worse. Each HMM has three states.",
       {{{54.5, 0, 45.4, 0, 0}, {9.1, 90.9, 0, 0, 0}, {0, 0, 100, 0, 0}, {0, 0, 0, 100, 0}}},
       {92.3, 92.3},
       {{4, {86.4, 86.4}}}},
      {3,
       6,
       "window, in blocks of 200 ms",
       "The paper's means rise slightly with the window, from 94.2 to 96.9%.",
       {{{100, 0, 0, 0, 0}, {8.3, 91.7, 0, 0, 0}, {0, 0, 100, 0, 0}, {0, 0, 0, 100, 0}}},
       {100, 100},
       {{2, {94.2, 97.9}}, {3, {0, 95.8}}, {4, {0, 97.9}}, {5, {96.9, 97.9}}}},
  }};
  return all;
}

const Json& runs_of(const Json& freeman, const char* protocol, const FreemanSeries& series,
                    int size) {
  return freeman.at(protocol).at(series.firmware).at(std::to_string(size));
}

std::string published_percent(double value) { return value == 0 ? "" : percent(value / 100); }

PaperSection confusion_section(const Json& freeman, const FreemanSeries& series,
                               const PublishedClassifier& paper) {
  TextTable table("llrrrrr",
                  {"", "true \\ heard", "babble", "traffic", "typing", "white", "unknown"});
  const auto add_matrix = [&](const char* title, const auto& share_of) {
    for (std::size_t truth = 0; truth < kFreemanClasses.size(); ++truth) {
      std::vector<std::string> row{truth == 0 ? title : "", kFreemanClasses[truth]};
      for (std::size_t heard = 0; heard <= kFreemanClasses.size(); ++heard) {
        const double share = share_of(truth, heard);
        row.push_back(share > 0 ? percent(share) : ".");
      }
      table.add(row);
    }
  };
  for (const auto& [protocol, title] : kProtocols) {
    const Json& matrix = runs_of(freeman, protocol, series, series.chosen).at("best_confusion");
    add_matrix(title, [&](std::size_t truth, std::size_t heard) {
      return matrix.at(kFreemanClasses[truth]).at(heard).get<double>();
    });
    table.add_rule();
  }
  add_matrix("published", [&](std::size_t truth, std::size_t heard) {
    return paper.confusion[truth][heard] / 100;
  });
  return {fmt::format("Freeman, Table {}: confusion of {}, with {} {}", paper.table,
                      series.firmware, series.parameter, series.chosen),
          "The best run, picked on the test data. On unseen recordings, \"unknown\" includes the "
          "time before the first decision.",
          table};
}

PaperSection freeman_table_4(const Json& freeman) {
  TextTable table("llrrrrr",
                  {"", "firmware", "runs", "test: mean", "best run", "training: mean", "best run"});
  for (const auto& [protocol, title] : kProtocols) {
    for (const FreemanSeries& series : kFreemanSeries) {
      const Json& runs = runs_of(freeman, protocol, series, series.chosen);
      table.add({&series == kFreemanSeries.data() ? title : "", series.firmware,
                 grouped(runs.at("runs")), percent(runs.at("test").at("mean")),
                 percent(runs.at("test").at("best")), percent(runs.at("train").at("mean")),
                 percent(runs.at("train").at("best"))});
    }
    table.add_rule();
  }
  for (std::size_t index = 0; index < kFreemanSeries.size(); ++index) {
    const FreemanSeries& series = kFreemanSeries[index];
    const PublishedClassifier& paper = published_classifiers()[index];
    const PublishedRuns& testing = paper.testing.at(series.chosen);
    table.add({index == 0 ? "published" : "", series.firmware, grouped(series.runs),
               published_percent(testing.mean), published_percent(testing.best),
               published_percent(paper.training.mean), published_percent(paper.training.best)});
  }
  return {
      "Freeman, Table 4: accuracy of the three classifiers",
      "Each run is one random start. The \"best run\" is picked on the test data, as in the paper, "
      "so it flatters, and is never shipped. Unseen recordings are the fair test, scored by frame. "
      "With the same recordings, 37 one-second pieces a class from about three recordings split 25 "
      "to 12, and each gets one decision; the runs share out over five draws. The paper's table "
      "seems to swap its HMM's test and training figures; we follow its text and its Table 2.",
      table};
}

PaperSection size_section(const Json& freeman, const FreemanSeries& series,
                          const PublishedClassifier& paper) {
  TextTable table("rrrrrrr", {series.parameter, "unseen: mean", "best run", "same: mean",
                              "best run", "published: mean", "best run"});
  const auto points = PlotSeries::Style::kPoints;
  Plot plot{
      fmt::format("Accuracy of {}; each best run is picked on the test data", series.firmware),
      {.title = paper.axis, .counts = true},
      {"right, %", 70, 100},
      {{"unseen: mean"},
       {"unseen: best"},
       {"same: mean"},
       {"same: best"},
       {"published: mean", {}, points},
       {"published: best", {}, points}}};
  for (int size = series.first; size <= series.last; ++size) {
    std::vector<double> values;
    for (const auto& [protocol, title] : kProtocols) {
      const Json& test = runs_of(freeman, protocol, series, size).at("test");
      values.insert(values.end(),
                    {100 * test.at("mean").get<double>(), 100 * test.at("best").get<double>()});
    }
    if (paper.testing.contains(size)) {
      values.insert(values.end(), {paper.testing.at(size).mean, paper.testing.at(size).best});
    }
    std::vector<std::string> row{std::to_string(size)};
    for (std::size_t index = 0; index < values.size(); ++index) {
      row.push_back(published_percent(values[index]));
      if (values[index] > 0) plot.series[index].points.push_back({1.0 * size, values[index]});
      if (values[index] > 0 && values[index] < plot.y.low) plot.y.low = 0;
    }
    table.add(row);
  }
  return {
      fmt::format("Freeman, Figure {}: {} against {}", paper.figure, series.firmware, paper.axis),
      paper.remark, table, fmt::format("freeman-figure-{}.svg", paper.figure), plot};
}

}  // namespace

PaperSections freeman_sections(const Json& freeman) {
  PaperSections sections{freeman_table_4(freeman)};
  for (const auto make_section : {confusion_section, size_section}) {
    for (std::size_t index = 0; index < kFreemanSeries.size(); ++index) {
      sections.push_back(
          make_section(freeman, kFreemanSeries[index], published_classifiers()[index]));
    }
  }
  return sections;
}

}  // namespace earsim
