#include "sim/sweep/points.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "sim/config/chip_settings.hpp"
#include "sim/host/input_file.hpp"
#include "sim/sweep/axis_values.hpp"
#include "sim/sweep/search.hpp"

namespace earsim {
namespace {

bool names_a_file(const std::string& key) {
  DesignRequest request;
  return file_choice(request, key) != nullptr;
}

/// Every value that a file_choice takes at some point, and where it is given.
std::map<std::string, Place> files_chosen(const Study& study, const std::string& key,
                                          const Place& place_of_base = {}) {
  std::map<std::string, Place> files;
  const auto axis = std::ranges::find(study.axes, key, &Axis::key);
  if (axis != study.axes.end() && !axis->items.empty()) {
    for (const std::string& item : axis->items) files.emplace(item, axis->place);
    return files;
  }
  DesignRequest base = study.base;
  for (const Variant& variant : study.variants) {
    const auto own = std::ranges::find(variant.choices, key, &Assignment::key);
    if (own != variant.choices.end()) {
      files.emplace(own->value, own->place);
    } else {
      files.emplace(*file_choice(base, key), place_of_base);
    }
  }
  return files;
}

/// Reads each file once, so that a mistake in one ends the study and not just its points.
std::vector<Settings> settings_of_each_firmware(const Study& study) {
  for (const auto& [platform, place] : files_chosen(study, "platform", study.platform_place)) {
    Settings settings = chip_settings();
    load_platform(platform, settings, place);
  }
  for (const auto& [model, place] : files_chosen(study, "model")) {
    if (model.empty()) continue;
    if (!study.train_corpus.empty()) {
      throw InputError({model},
                       "with --train-corpus each point trains its own model; leave out "
                       "the one or the other");
    }
    read_file(model);
  }
  if (!study.base.htk_config.empty()) read_file(study.base.htk_config);
  std::vector<Settings> known;
  for (const auto& [firmware, place] : files_chosen(study, "firmware")) {
    Firmware(firmware).declare_parameters(known.emplace_back(chip_settings()));
  }
  return known;
}

}  // namespace

Points::Points(const Study& study) : study_(study) {
  declare_keys();
  std::vector<AxisValues> axes;
  for (const Axis& axis : study.axes) {
    if (names_a_file(axis.key)) {
      axes.emplace_back(axis);
    } else {
      axes.emplace_back(axis, declaration(axis.key), study.samples > 0);
    }
  }
  const bool sampled = study.samples > 0 && study.samples < grid_size(axes);
  const double points =
      (sampled ? study.samples : grid_size(axes)) * static_cast<double>(study.variants.size());
  if (points > kMostPoints) {
    throw InputError({"sweep"}, fmt::format("{:.0f} points are more than the limit of {}; take "
                                            "fewer values, or a sample with --samples",
                                            points, kMostPoints));
  }
  rows_ = sampled ? sampled_rows(axes, study.samples, study.seed) : grid_rows(axes);
}

void Points::declare_keys() {
  const std::vector<Settings> known = settings_of_each_firmware(study_);
  std::vector<Assignment> fixed = study_.base.settings;
  for (const Variant& variant : study_.variants) {
    std::ranges::copy_if(variant.choices, std::back_inserter(fixed),
                         [](const Assignment& choice) { return !names_a_file(choice.key); });
  }
  for (const Assignment& setting : fixed) {
    declare(known, setting.key, setting.place);
    declaration(setting.key).parse(setting.value, setting.place);
  }
  for (const Axis& axis : study_.axes) {
    if (!names_a_file(axis.key)) declare(known, axis.key, axis.place);
  }
  for (const Search& search : study_.lowest) {
    declare(known, search.key, search.place);
    if (!is_searchable(declaration(search.key))) {
      throw InputError(search.place,
                       fmt::format("cannot search for the lowest '{}'; give a clock, "
                                   "the supply, or a size of the chip such as memory.x",
                                   search.key));
    }
  }
}

void Points::declare(const std::vector<Settings>& known, const std::string& key,
                     const Place& place) {
  const auto has_key = [&](const Settings& settings) { return settings.find(key) != nullptr; };
  const auto owner = std::ranges::find_if(known, has_key);
  const Declaration& found =
      (owner == known.end() ? known.front() : *owner).named(key, place).declaration;
  if (found.effect == Declaration::Effect::kTraining && study_.train_corpus.empty()) {
    throw InputError(place, fmt::format("only training reads '{}'; give --train-corpus", key));
  }
  declarations_[key] = found;
}

DesignRequest Points::request(std::size_t point) const {
  DesignRequest request = study_.base;
  request.settings.clear();
  for (const Assignment& setting : study_.base.settings) assign(request, setting);
  for (const Assignment& choice : variant(point).choices) assign(request, choice);
  for (std::size_t axis = 0; axis < study_.axes.size(); ++axis) {
    assign(request, {study_.axes[axis].key, values(point)[axis], study_.axes[axis].place});
  }
  return request;
}

void assign(DesignRequest& request, const Assignment& assignment) {
  if (std::string* choice = file_choice(request, assignment.key)) {
    *choice = assignment.value;
    return;
  }
  std::erase_if(request.settings, [&](const Assignment& old) { return old.key == assignment.key; });
  request.settings.push_back(assignment);
}

bool is_number(const Declaration& declaration) {
  return declaration.type == Declaration::Type::kInteger ||
         declaration.type == Declaration::Type::kReal;
}

bool is_count(const Declaration& declaration) {
  return declaration.type == Declaration::Type::kInteger && declaration.unit != "Hz";
}

std::string setting_word(const Declaration& declaration, double value) {
  if (is_count(declaration)) return std::to_string(std::llround(value));
  if (declaration.type == Declaration::Type::kInteger) value = std::round(value);
  std::string word = declaration.format(value);
  std::erase(word, ' ');
  return word;
}

}  // namespace earsim
