// The papers' tables and figures, with our results beside theirs.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/html/plot.hpp"
#include "sim/report/json.hpp"
#include "sim/report/text_table.hpp"

namespace earsim {

struct PaperSection {
  std::string title;
  std::string caption;  ///< one paragraph
  TextTable table;
  std::string plot_file;  ///< "" if the section has no plot
  Plot plot;
};
using PaperSections = std::vector<PaperSection>;

/// Runs each classifier, and `hmm` with each of the paper's sizes, on that audio. The result maps
/// "ann" or "hmm 4" to the JSON of `run`.
Json measure_costs(const std::string& audio_path, int jobs);

/// Dong's Table 1 and Figures 4 and 5.
PaperSections dong_cost_sections(const Json& costs);
/// The table that neither paper has.
PaperSection cost_comparison(const Json& costs);

/// From the result of measure_accuracy(): all four classifiers, Dong's Figure 6, and Freeman's
/// tables and figures.
PaperSections accuracy_sections(const Json& accuracy);
PaperSections freeman_sections(const Json& freeman);

std::string sections_text(const PaperSections& sections);
std::string sections_markdown(const PaperSections& sections, bool with_plots);

/// docs/classifiers.md.
std::string classifiers_manual();

}  // namespace earsim
