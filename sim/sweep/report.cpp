#include "sim/sweep/report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>
#include <set>

#include "sim/config/quantity.hpp"
#include "sim/host/process.hpp"
#include "sim/report/text_table.hpp"

namespace earsim {
namespace {

bool has_variants(const Study& study) { return !study.variants.front().name.empty(); }

/// What to type for this firmware. A leading dash would make an option of it, and a built-in name
/// would yield to a folder here that has the same.
std::string firmware_argument(const std::string& firmware) {
  if (firmware.starts_with('-')) return "./" + firmware;
  const bool is_hidden = own_folder_first(firmware) != firmware;
  return is_hidden ? Firmware(firmware).folder() : firmware;
}

std::string audio_phrase(const std::string& audio) {
  if (audio == kDemoAudioPath) return "the synthetic demo";
  if (audio.empty()) return "the corpus's clips, joined";
  return audio == "-" ? "standard input" : audio;
}

std::string accuracy_sentence(const Study& study, const std::vector<Row>& rows) {
  std::set<std::string> class_lists;
  for (const Row& row : rows) {
    if (!row.classes.empty()) class_lists.insert(row.classes);
  }
  std::string text = "Accuracy is by frame on " + study.corpus;
  if (!study.train_corpus.empty()) text += ", with models trained on " + study.train_corpus;
  if (class_lists.size() < 2) return text + '.';
  return fmt::format(
      "{}. Points differ in their classes ({}), so their accuracies do not compare; --train-corpus "
      "with --classes trains all for the same.",
      text, fmt::join(class_lists, "; "));
}

std::string robustness_sentence(const Robustness& robustness) {
  const auto share = [&](std::size_t count) {
    return count == robustness.draws ? "all" : count == 0 ? "none" : std::to_string(count);
  };
  return fmt::format(
      "Of {} draws of the uncertain power coefficients, the front stays the same in {}, the point "
      "of least power in {}, and the whole order by power in {}.",
      robustness.draws, share(robustness.same_front), share(robustness.same_lowest),
      share(robustness.same_order));
}

}  // namespace

SweepReport::SweepReport(const Plan& plan, const Findings& findings)
    : plan_(plan), study_(plan.study()), findings_(findings) {
  for (std::size_t figure = 0; figure < figures().size(); ++figure) {
    const auto has_it = [&](const Row& row) { return row.values[figure].has_value(); };
    if (std::ranges::any_of(findings.rows(), has_it)) figures_.push_back(figure);
  }
}

std::vector<std::string> SweepReport::choice_names() const {
  std::vector<std::string> names;
  if (has_variants(study_)) names.emplace_back("variant");
  for (const Axis& axis : study_.axes) names.push_back(axis.key);
  for (const Search& search : study_.lowest) names.push_back("lowest " + search.key);
  return names;
}

std::vector<std::string> SweepReport::choices(std::size_t point) const {
  std::vector<std::string> cells = plan_.points().values(point);
  if (has_variants(study_)) cells.insert(cells.begin(), plan_.points().variant(point).name);
  const Row& row = findings_.rows()[point];
  const bool was_found = row.status == PointStatus::kOk || row.status == PointStatus::kExcluded;
  for (std::size_t i = 0; i < study_.lowest.size(); ++i) {
    cells.push_back(was_found ? row.found[i] : "");
  }
  return cells;
}

const Declaration* SweepReport::choice_declaration(std::size_t column) const {
  if (has_variants(study_) && column-- == 0) return nullptr;
  const std::size_t axes = study_.axes.size();
  return plan_.points().find_declaration(column < axes ? study_.axes[column].key
                                                       : study_.lowest[column - axes].key);
}

std::optional<double> SweepReport::choice_number(std::size_t column,
                                                 const std::string& text) const {
  const Declaration* declaration = choice_declaration(column);
  return declaration == nullptr ? std::nullopt : parse_quantity(text, declaration->unit);
}

std::string SweepReport::command(std::size_t point) const {
  const DesignRequest request = plan_.request(point, findings_.rows()[point].found);
  std::vector<std::string> design{firmware_argument(request.firmware)};
  const auto add = [&](const char* option, const std::string& value) {
    if (!value.empty()) design.insert(design.end(), {option, value});
  };
  add("--platform", request.platform == kDefaultPlatform ? "" : request.platform);
  add("--model", request.model);
  add("--htk-config", request.htk_config);
  for (const Assignment& setting : request.settings)
    add("--set", setting.key + '=' + setting.value);

  std::vector<std::string> lines;
  if (!study_.audio.empty()) {
    lines.push_back("earsim run " + shell_line(design));
    if (study_.audio != kDemoAudioPath) lines.back() += " --audio " + shell_line({study_.audio});
  }
  if (!study_.corpus.empty()) {
    add("--corpus", study_.corpus);
    if (study_.allow_training_audio) design.emplace_back("--allow-training-audio");
    lines.push_back("earsim eval " + shell_line(design));
  }
  return fmt::format("{}", fmt::join(lines, "; "));
}

std::string SweepReport::title() const {
  if (!study_.description.empty()) return study_.description;
  return fmt::format("Sweep of {}", fmt::join(choice_names(), ", "));
}

std::vector<std::string> SweepReport::summary() const {
  std::vector<std::string> counts;
  for (int index = 0; index < kPointStatusCount; ++index) {
    const auto status = static_cast<PointStatus>(index);
    if (const std::size_t count = findings_.count(status)) {
      counts.push_back(fmt::format("{} {}", grouped(count), status_name(status)));
    }
  }
  const auto objectives = std::views::transform(
      study_.objectives, [](std::size_t figure) { return figures()[figure].name; });
  std::size_t front = 0;
  for (std::size_t point = 0; point < findings_.rows().size(); ++point) {
    front += findings_.on_front(point) ? 1 : 0;
  }

  std::vector<std::string> lines{
      fmt::format("{}: {}. The front over {} holds {}.", counted(findings_.rows().size(), "point"),
                  fmt::join(counts, ", "), fmt::join(objectives, " and "),
                  front == 0 ? "none" : grouped(front))};
  lines.push_back(fmt::format("Cycles are executed on {}. Power is fitted, and area assumed.",
                              audio_phrase(study_.audio)));
  if (!study_.corpus.empty()) lines.push_back(accuracy_sentence(study_, findings_.rows()));
  if (findings_.robustness().draws > 0)
    lines.push_back(robustness_sentence(findings_.robustness()));
  return lines;
}

}  // namespace earsim
