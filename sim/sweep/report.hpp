// A sweep's findings as a table, CSV, JSON, a page and a plot.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "sim/host/output_file.hpp"
#include "sim/report/json.hpp"
#include "sim/sweep/findings.hpp"
#include "sim/sweep/plan.hpp"

namespace earsim {

class SweepReport {
 public:
  /// Both must outlive this.
  SweepReport(const Plan& plan, const Findings& findings);

  std::string text() const;
  void write_csv(OutputFile& file) const;
  /// `host` holds whatever differs between runs of the same study.
  void write_json(OutputFile& file, const Json& host) const;
  std::string page() const;
  /// The passing points, as an SVG file.
  std::string plot() const;

 private:
  struct Coordinate {
    std::string title;
    std::function<std::optional<double>(std::size_t point)> value_at;
  };
  using PlotPlane = std::pair<Coordinate, Coordinate>;  ///< across, up

  PlotPlane plot_plane() const;
  std::string plot_label(std::size_t point) const;
  /// What tells the points apart: "variant", the axes and the searches.
  std::vector<std::string> choice_names() const;
  std::vector<std::string> choices(std::size_t point) const;
  /// Null for a choice that is no setting.
  const Declaration* choice_declaration(std::size_t column) const;
  /// A choice such as "1.28MHz" as a number, to plot and sort by.
  std::optional<double> choice_number(std::size_t column, const std::string& text) const;
  /// The shell line that gives the point's result again.
  std::string command(std::size_t point) const;
  std::string title() const;
  /// Sentences on the audio, the counts, the front and its certainty.
  std::vector<std::string> summary() const;
  std::string table(const std::vector<std::size_t>& points) const;
  std::string reasons() const;

  const Plan& plan_;
  const Study& study_;
  const Findings& findings_;
  std::vector<std::size_t> figures_;  ///< those that some point has
};

}  // namespace earsim
