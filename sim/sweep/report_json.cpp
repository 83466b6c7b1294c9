// The parts of SweepReport that are JSON: the result, and the data behind the page.
#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "sim/html/markup.hpp"
#include "sim/sweep/report.hpp"

namespace earsim {
namespace {

/// The object's text without its closing brace, for members that are already text.
std::string left_open(const Json& object) {
  std::string text = json_line(object);
  text.pop_back();
  return text;
}

}  // namespace

void SweepReport::write_json(OutputFile& file, const Json& host) const {
  Json head{{"schema", kJsonSchema},
            {"description", title()},
            {"audio", study_.audio},
            {"corpus", study_.corpus},
            {"train_corpus", study_.train_corpus},
            {"objectives", Json::array()},
            {"constraints", Json::array()}};
  for (const std::size_t figure : study_.objectives) {
    head["objectives"].push_back(figures()[figure].name);
  }
  for (const Constraint& bound : study_.constraints) head["constraints"].push_back(bound.text());
  const Robustness& robustness = findings_.robustness();
  head["robustness"] = {{"draws", robustness.draws},
                        {"same_front", robustness.same_front},
                        {"same_lowest", robustness.same_lowest},
                        {"same_order", robustness.same_order}};
  file.write(left_open(head) + ",\"points\":[");

  for (std::size_t point = 0; point < findings_.rows().size(); ++point) {
    const Row& row = findings_.rows()[point];
    const DesignRequest request = plan_.request(point, row.found);
    Json json{{"variant", plan_.points().variant(point).name},
              {"firmware", request.firmware},
              {"platform", request.platform},
              {"model", request.model},
              {"settings", Json::object()},
              {"status", status_name(row.status)},
              {"reason", row.reason},
              {"pareto", findings_.on_front(point)},
              {"command", command(point)}};
    for (const DesignRequest& source : {plan_.points().request(point), request}) {
      for (const Assignment& setting : source.settings)
        json["settings"][setting.key] = setting.value;
    }
    file.write(fmt::format("{}\n{},\"result\":{}}}", point == 0 ? "" : ",", left_open(json),
                           findings_.result(point)));
  }
  file.write(fmt::format("\n],\"host\":{}}}\n", json_line(host)));
}

std::string SweepReport::page() const {
  Json data{{"columns", Json::array()}, {"objectives", Json::array()}};
  for (const std::string& name : choice_names()) {
    const Declaration* declaration = choice_declaration(data["columns"].size());
    data["columns"].push_back({{"name", name},
                               {"unit", declaration != nullptr ? declaration->unit : ""},
                               {"choice", true}});
  }
  for (const std::size_t figure : figures_) {
    data["columns"].push_back(
        {{"name", figures()[figure].heading()}, {"unit", ""}, {"choice", false}});
  }
  for (const std::size_t figure : study_.objectives) {
    data["objectives"].push_back(figures()[figure].heading());
  }
  for (std::size_t point = 0; point < findings_.rows().size(); ++point) {
    const Row& row = findings_.rows()[point];
    std::vector<std::string> cells = choices(point);
    Json numbers = Json::array();
    for (std::size_t i = 0; i < cells.size(); ++i) {
      numbers.push_back(json_or_null(choice_number(i, cells[i])));
    }
    for (const std::size_t index : figures_) {
      cells.push_back(figures()[index].cell(row.values[index]));
      numbers.push_back(json_or_null(figures()[index].shown(row.values[index])));
    }
    data["points"].push_back({{"number", point + 1},
                              {"cells", cells},
                              {"values", numbers},
                              {"status", status_name(row.status)},
                              {"front", findings_.on_front(point)},
                              {"reason", row.reason},
                              {"command", command(point)}});
  }
  Markup body = tag("h1", title());
  for (const std::string& line : summary()) body += tag("p", line);
  body += Markup::trusted(built_in_text("sweep/page.html"));
  return page_text({title(), body, built_in_text("sweep/page.css"), built_in_text("sweep/page.js"),
                    json_line(data)});
}

}  // namespace earsim
