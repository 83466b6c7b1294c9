#include "firmware/host/hmm/model_file.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "firmware/host/htk/config.hpp"
#include "isa/text/words.hpp"

namespace earsim::host {
namespace {

/// The id is "earsim=1,NAME=VALUE,...". It has no blanks, so that it survives HTK's own tools.
constexpr std::string_view kIdPrefix = "earsim=";
constexpr int kHmmFormat = 1;
constexpr std::string_view kHashPrefix = "trained_on_";

Parameters settings_in(std::string_view id, const Place& place) {
  Parameters settings;
  while (!id.empty()) {
    const std::string_view item = take_until(id, ',');
    const std::size_t equals = item.find('=');
    const std::optional<double> value = parse_real(item.substr(equals + 1));
    if (equals == item.npos || !value) {
      throw InputError(place, fmt::format("<HMMSETID> has '{}' where NAME=NUMBER belongs", item));
    }
    settings[std::string(item.substr(0, equals))] = *value;
  }
  if (settings["earsim"] != kHmmFormat) {
    throw InputError(place,
                     fmt::format("this model is in format {}, and this earsim reads format {}",
                                 settings["earsim"], kHmmFormat));
  }
  for (const auto& [name, value] : FrontEnd().parameters()) {
    if (!settings.contains(name)) {
      throw InputError(place, fmt::format("<HMMSETID> lacks '{}'", name));
    }
  }
  return settings;
}

void require_same_front_end(const FrontEnd& own, const File& htk_config, const File& model) {
  const Parameters stated = read_htk_config(htk_config).parameters();
  for (const auto& [name, value] : own.parameters()) {
    if (stated.at(name) == value) continue;
    throw InputError(
        {htk_config.name},
        fmt::format("this gives {}={}, but {} was trained with {}; name the model that "
                    "belongs to it with --model, or leave out --htk-config",
                    name, stated.at(name), model.name, value));
  }
}

void require_matching_vectors(const HmmModelFile& model, const Place& place) {
  const FrontEnd& front_end = model.front_end;
  const std::string& kind = model.set.parameter_kind;
  const bool same_kind = kind.empty() || parse_parameter_kind(kind, place) ==
                                             MfccKind{front_end.delta_window > 0, front_end.c0};
  if (same_kind && model.set.vector_size == front_end.features()) return;
  throw InputError(place, fmt::format("the models take {} values of {}, but the front end gives {} "
                                      "of {}; give the configuration that they were trained with",
                                      model.set.vector_size, kind.empty() ? "any kind" : kind,
                                      front_end.features(), front_end.parameter_kind()));
}

}  // namespace

HmmModelFile read_hmm_model(const File& model, const std::optional<File>& htk_config) {
  const Place place{model.name};
  HmmModelFile read{read_mmf(model)};
  // Features that we cannot compute are a better thing to report than a missing configuration.
  if (!read.set.parameter_kind.empty()) parse_parameter_kind(read.set.parameter_kind, place);
  if (read.set.id.starts_with(kIdPrefix)) {
    const Parameters settings = settings_in(read.set.id, place);
    read.front_end = FrontEnd::from(settings, place);
    if (settings.contains("penalty")) read.penalty = settings.at("penalty");
    if (htk_config) require_same_front_end(read.front_end, *htk_config, model);
  } else if (htk_config) {
    read.front_end = read_htk_config(*htk_config);
  } else {
    throw InputError(place,
                     "an MMF from HTK does not record its front end; give HCopy's "
                     "configuration with --htk-config");
  }
  require_matching_vectors(read, place);
  for (const std::string& tag : read.set.tags) {
    if (tag.starts_with(kHashPrefix)) {
      read.training_hashes.push_back(tag.substr(kHashPrefix.size()));
    }
  }
  return read;
}

std::string write_hmm_model(const HmmModelFile& model) {
  HmmSet set{.id = fmt::format("{}{}", kIdPrefix, kHmmFormat),
             .parameter_kind = model.front_end.parameter_kind(),
             .vector_size = model.front_end.features(),
             .models = model.set.models};
  Parameters settings = model.front_end.parameters();
  if (model.penalty) settings["penalty"] = *model.penalty;
  for (const auto& [name, value] : settings) set.id += fmt::format(",{}={}", name, value);
  for (const std::string& hash : model.training_hashes) {
    set.tags.push_back(fmt::format("{}{}", kHashPrefix, hash));
  }
  // Two copies of one recording must not define a macro twice.
  std::ranges::sort(set.tags);
  set.tags.erase(std::unique(set.tags.begin(), set.tags.end()), set.tags.end());
  return write_mmf(set);
}

}  // namespace earsim::host
