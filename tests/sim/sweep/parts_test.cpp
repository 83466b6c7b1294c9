#include <algorithm>
#include <functional>

#include "firmware/host/training/random.hpp"
#include "sim/sweep/cache.hpp"
#include "sim/sweep/findings.hpp"
#include "sim/sweep/pareto.hpp"
#include "sim/sweep/points.hpp"
#include "sim/sweep/search.hpp"
#include "support/catch.hpp"
#include "support/files.hpp"

namespace earsim {
namespace {

using Texts = std::vector<std::string>;

/// Each point's values, joined by spaces.
Texts spelt_out(const std::vector<Axis>& axes, int samples = 0, int seed = 1) {
  Study study{.axes = axes, .samples = samples, .seed = seed};
  complete_study(study);
  const Points points(study);
  Texts rows(points.size());
  for (std::size_t point = 0; point < points.size(); ++point) {
    for (const std::string& value : points.values(point)) {
      rows[point] += (rows[point].empty() ? "" : " ") + value;
    }
  }
  return rows;
}

TEST_CASE("axes are lists and ranges, and a grid is every combination", "[sweep]") {
  CHECK(spelt_out({{"cfx.macs", {"1..2"}}, {"clock", {"1MHz", "2 MHz"}}}) ==
        Texts{"1 1MHz", "1 2 MHz", "2 1MHz", "2 2 MHz"});
  CHECK(spelt_out({{"clock", {"640kHz..2.56MHz:x2", "3MHz"}}}) ==
        Texts{"640kHz", "1.28MHz", "2.56MHz", "3MHz"});
  CHECK(spelt_out({{"input.gain", {"-0.3..0.3:0.1"}}}) ==
        Texts{"-0.3dB", "-0.2dB", "-0.1dB", "0dB", "0.1dB", "0.2dB", "0.3dB"});
  CHECK(spelt_out({{"firmware.mfcc", {"2..7:2"}}}) == Texts{"2", "4", "6"});
}

TEST_CASE("samples are distinct, in range, and follow their seed", "[sweep]") {
  const std::vector<Axis> axes{{"clock", {"1MHz..2MHz"}}, {"cfx.macs", {"1", "2"}}};
  Texts rows = spelt_out(axes, 50);
  CHECK(Texts(rows.begin(), rows.begin() + 20) == spelt_out(axes, 20));
  CHECK(rows != spelt_out(axes, 50, 2));
  std::ranges::sort(rows);
  CHECK(std::ranges::adjacent_find(rows) == rows.end());
  CHECK(rows.front().starts_with("1.0"));
  CHECK(rows.back().starts_with("1.9"));
  CHECK(spelt_out({{"firmware.mfcc", {"1..3"}}}, 10).size() == 3);
}

TEST_CASE("a study that cannot be carried out is refused with the cause", "[sweep]") {
  const std::vector<std::pair<std::vector<Axis>, std::string>> cases{
      {{}, "nothing to explore"},
      {{{"cfx.mac", {"1"}}}, "did you mean 'cfx.macs'"},
      {{{"cfx.macs", {"1", "3"}}}, "cannot be '3'"},
      {{Axis{"cfx.macs"}}, "has no values"},
      {{{"cfx.macs", {"1"}}, {"cfx.macs", {"2"}}}, "varies 'cfx.macs' twice"},
      {{{"clock", {"1MHz..2MHz"}}}, "needs a step"},
      {{{"clock", {"2MHz..1MHz:1kHz"}}}, "backwards"},
      {{{"clock", {"1MHz..2MHz:0"}}}, "is no step"},
      {{{"clock", {"1MHz..2MHz:x1"}}}, "factor above 1"},
      {{{"clock", {"1MHz..2MHz:1Hz"}}}, "limit of 100000"},
      {{{"clock", {"1MHz..2MHz:1kHz"}}, {"memory.x", {"1..1000"}}}, "limit of 100000"},
      {{{"platform", {"ezairo590"}}}, "did you mean 'ezairo5900'"},
      {{{"platform", {"ezairo590"}, {"study.yaml", 4}}}, "study.yaml:4"},
      {{{"firmware.starts", {"1"}}}, "give --train-corpus"},
  };
  for (const auto& test : cases)
    CHECK_THROWS_WITH(spelt_out(test.first), ContainsText(test.second));
}

TEST_CASE("every built-in study can be planned, and every platform holds hmm", "[sweep]") {
  const test::TemporaryFolder corpus;
  CHECK_FALSE(built_in_studies().empty());
  for (const std::string& name : built_in_studies()) {
    Study study = load_study(name);
    study.corpus = study.train_corpus = corpus.path();
    complete_study(study);
    CHECK(Points(study).size() > 1);
  }
  for (const std::string& platform : built_in_platforms()) {
    CHECK_NOTHROW(assemble(assembly_input(resolve({.platform = platform}))));
  }
}

TEST_CASE("a constraint reads its units, and refuses to guess them", "[sweep]") {
  FigureValues values(figures().size());
  values[find_figure("power", {})] = 200e-6;
  values[find_figure("accuracy", {})] = 0.7;
  for (const char* met : {"power<=0.2mW", "power > 199 uW", "accuracy>=70%", "accuracy < 0.71"}) {
    CHECK_FALSE(Constraint(met, {}).breach(values));
  }
  for (const char* broken : {"power<200µW", "accuracy > 70 %", "latency < 5ms"}) {
    CHECK(Constraint(broken, {}).breach(values));
  }
  for (const char* bad : {"power<0.2", "accuracy>70", "power=1W", "pwer<1W", "power<", "area<1W"}) {
    CHECK_THROWS_AS(Constraint(bad, {}), InputError);
  }
}

TEST_CASE("the front is what a comparison of all pairs leaves", "[sweep]") {
  host::Random random(1);
  for (std::size_t columns = 1; columns <= 4; ++columns) {
    std::vector<std::vector<double>> costs(200, std::vector<double>(columns));
    for (auto& row : costs) std::ranges::generate(row, [&] { return random.below(9); });
    std::vector<bool> expected;
    expected.reserve(costs.size());
    for (const auto& row : costs) {
      expected.push_back(std::ranges::none_of(costs, [&](const auto& other) {
        return other != row && std::ranges::equal(other, row, std::less_equal());
      }));
    }
    CHECK(pareto_front(costs) == expected);
  }
}

TEST_CASE("a trade-off between two costs may hold the most points that a sweep has", "[sweep]") {
  // Comparing each with all before it would take minutes.
  std::vector<std::vector<double>> costs(kMostPoints);
  for (std::size_t row = 0; row < costs.size(); ++row) costs[row] = {1.0 * row, 1.0 / (row + 1)};
  costs[7][1] = 2;
  const std::vector<bool> front = pareto_front(costs);
  CHECK_FALSE(front[7]);
  CHECK(std::ranges::count(front, false) == 1);
}

TEST_CASE("a ranking is held against each draw of the coefficients", "[sweep]") {
  const test::TemporaryFolder folder;
  Findings findings(3, folder.path());
  const std::vector<std::vector<float>> draws{{1, 1, 5, 1}, {2, 4, 2, 2}, {3, 3, 3, 3}};
  for (std::size_t point = 0; point < 3; ++point) {
    Row row{.status = PointStatus::kOk, .power_draws = draws[point]};
    row.values[find_figure("power", {})] = point + 1;
    findings.record(point, {JobOutcome::Kind::kDone, row_line(row) + "\n{}"});
  }
  findings.judge({.objectives = {find_figure("power", {})}});
  CHECK(findings.robustness().draws == 4);
  CHECK(findings.robustness().same_front == 3);
  CHECK(findings.robustness().same_lowest == 3);
  CHECK(findings.robustness().same_order == 2);
}

TEST_CASE("a search ends on the lowest step that passes, from above or below", "[sweep]") {
  const Declaration clock{.unit = "Hz", .min = 1e4, .max = 1e9};
  const auto between = [](double need, double limit) {
    return [=](double hertz) {
      if (hertz > limit) return PointStatus::kInfeasible;
      return hertz < need ? PointStatus::kMissed : PointStatus::kOk;
    };
  };
  CHECK(lowest_passing(clock, 2.56e6, between(451e3, 1e9)) == 460e3);
  CHECK(lowest_passing(clock, 2.56e6, between(7e6, 8e6)) == 7e6);
  CHECK(lowest_passing(clock, 2.56e6, between(1e6, 2e6)) == 1e6);
  CHECK(lowest_passing(clock, 2.56e6, between(0, 1e9)) == 1e4);
  // Nothing passes: it ends where the supply's limit is the reason.
  CHECK(lowest_passing(clock, 2.56e6, between(9e6, 8e6)) == 8.01e6);
}

TEST_CASE("the cache gives back only what is whole", "[sweep]") {
  const test::TemporaryFolder folder;
  const Cache cache(folder.path());
  const CacheKey key = CacheKey("test").add("ab").add("c");
  cache.store(key, "one\ntwo");
  CHECK(cache.find(key) == "one\ntwo");
  CHECK_FALSE(cache.find(CacheKey("test").add("a").add("bc")));

  const std::string entry = read_own_file(folder.path(key.hash())).value_or("");
  CHECK(entry.starts_with("earsim-cache 1 "));
  for (const std::string& damaged :
       {std::string(), entry.substr(0, entry.size() - 1), std::string(entry).replace(13, 1, "2")}) {
    folder.write(key.hash(), damaged);
    CHECK_FALSE(cache.find(key));
  }
}

}  // namespace
}  // namespace earsim
