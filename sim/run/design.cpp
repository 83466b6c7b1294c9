#include "sim/run/design.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "isa/text/text_file.hpp"
#include "isa/text/unicode.hpp"
#include "sim/config/chip_settings.hpp"
#include "sim/host/input_file.hpp"
#include "sim/power/operating_point.hpp"

namespace earsim {
namespace {

std::string key_of_parameter(const std::string& name) {
  return std::string(kFirmwarePrefix) + name;
}

Design resolve_settings(const DesignRequest& request) {
  Design design{.firmware = Firmware(request.firmware), .settings = chip_settings()};
  design.platform = load_platform(request.platform, design.settings);
  design.firmware.declare_parameters(design.settings);
  for (const Assignment& assignment : request.settings) {
    design.settings.set(assignment, Layer::kUser);
  }
  chip_config(design.settings);  // refuses a chip that cannot be
  check_operating_point(design.settings);
  if (const YamlNode* kind = design.firmware.model_kind()) {
    design.model_kind = &host::find_model_kind(kind->scalar(), kind->place);
  }
  design.labels = design.firmware.classes();
  return design;
}

std::optional<host::File> htk_config_of(const DesignRequest& request, const Design& design) {
  if (request.htk_config.empty()) return std::nullopt;
  if (design.model_kind == nullptr || design.model_kind->read_htk_config == nullptr) {
    throw InputError({"--htk-config"},
                     fmt::format("the firmware '{}' has no HTK front end", design.firmware.name()));
  }
  return host::File{request.htk_config, read_file(request.htk_config)};
}

/// Gives parameters the values that the file `source` states. A value that the user set stays; if
/// the file's values are `binding`, it must agree with them.
void adopt(const host::Parameters& values, bool binding, const std::string& source,
           Design& design) {
  for (const auto& [name, value] : values) {
    const Setting* setting = design.settings.find(key_of_parameter(name));
    if (setting == nullptr) {
      if (!binding) continue;
      throw InputError({source}, fmt::format("it needs the parameter '{}', which the firmware '{}' "
                                             "does not have",
                                             name, design.firmware.name()));
    }
    const Declaration& declaration = setting->declaration;
    const bool is_choice = declaration.type == Declaration::Type::kChoice;
    if (setting->layer != Layer::kUser) {
      const std::string text = is_choice ? declaration.format(value) : fmt::format("{}", value);
      design.settings.set({declaration.key, text, {source}}, Layer::kModel);
    } else if (binding && setting->text() != declaration.format(value)) {
      throw InputError(
          setting->origin,
          fmt::format("{}={} conflicts with {}, which is made for {}; leave the "
                      "setting out, or train a model with it",
                      declaration.key, setting->text(), source, declaration.format(value)));
    }
  }
}

host::File model_file_of(const DesignRequest& request, const Design& design) {
  if (request.model_in_memory) return *request.model_in_memory;
  if (!request.model.empty()) return {request.model, read_file(request.model)};
  const std::string path = design.firmware.default_model(design.settings);
  if (!path.empty() && is_file(path)) return {path, read_file(path)};
  throw InputError(design.firmware.model_kind()->place,
                   fmt::format("there is no default model{}; give one with --model",
                               path.empty() ? "" : " " + path));
}

void load_model(const DesignRequest& request, Design& design) {
  const std::optional<host::File> htk_config = htk_config_of(request, design);
  if (design.model_kind == nullptr) {
    if (request.model.empty()) return;
    throw InputError({"--model"},
                     fmt::format("the firmware '{}' takes no model", design.firmware.name()));
  }
  const host::File file = model_file_of(request, design);
  design.model = design.model_kind->load(file, htk_config);
  design.model_path = file.name;
  const host::ModelFacts& facts = design.model->facts();
  adopt(facts.preferred, false, file.name, design);
  adopt(facts.required, true, file.name, design);
  if (!facts.labels.empty()) design.labels = facts.labels;
  std::ranges::transform(design.labels, design.labels.begin(), composed);
}

std::string constant_name(std::string name) {
  for (char& letter : name) {
    const auto byte = static_cast<unsigned char>(letter);
    letter = std::isalnum(byte) != 0 ? static_cast<char>(std::toupper(byte)) : '_';
  }
  return name;
}

void add_parameter_constants(const Settings& settings, AssemblyInput& input) {
  for (const auto& [name, value] : firmware_parameters(settings)) {
    const Setting& setting = settings.at(key_of_parameter(name));
    const Declaration& declaration = setting.declaration;
    if (declaration.effect == Declaration::Effect::kTraining) continue;
    const bool is_real = declaration.type == Declaration::Type::kReal;
    const Constant constant = is_real ? Constant(value) : static_cast<std::int64_t>(value);
    const auto [present, is_new] = input.constants.emplace(constant_name(name), constant);
    const auto as_real = [](auto number) { return static_cast<double>(number); };
    if (!is_new && std::visit(as_real, present->second) != value) {
      throw InputError(setting.origin,
                       fmt::format("the parameter '{0}' differs from the firmware's own '{0}'; "
                                   "write '{0}: ${{{0}}}' in firmware.yaml, or rename it",
                                   name));
    }
    for (std::size_t index = 0; index < declaration.choices.size(); ++index) {
      input.constants[constant_name(name + "_" + declaration.choices[index])] =
          static_cast<std::int64_t>(index);
    }
  }
}

}  // namespace

Design resolve(const DesignRequest& request) {
  Design design = resolve_settings(request);
  load_model(request, design);
  design.framing = design.firmware.framing(design.settings);
  return design;
}

Design resolve_for_training(const DesignRequest& request) {
  Design design = resolve_settings(request);
  if (const auto config = htk_config_of(request, design)) {
    adopt(design.model_kind->read_htk_config(*config), true, config->name, design);
  }
  design.framing = design.firmware.framing(design.settings);
  return design;
}

host::Parameters firmware_parameters(const Settings& settings, Layer lowest) {
  host::Parameters parameters;
  for (const Setting& setting : settings.all()) {
    const std::string& key = setting.declaration.key;
    if (!key.starts_with(kFirmwarePrefix) || setting.layer < lowest) continue;
    parameters[key.substr(kFirmwarePrefix.size())] = setting.value;
  }
  return parameters;
}

AudioRequest audio_request(const Design& design) {
  return {.sample_rate = design.framing.sample_rate,
          .channels = design.framing.channels,
          .gain_db = design.settings.number("input.gain"),
          .least_samples = static_cast<std::size_t>(std::max(design.framing.frame, 1)),
          .spacing_mm = design.framing.spacing_mm};
}

AssemblyInput assembly_input(const Design& design) {
  AssemblyInput input{.sources = design.firmware.sources(),
                      .include_folders = {built_in_path("firmware")},
                      .capacity = memory_capacity(design.settings)};
  input.read = [](const std::string& path) -> std::optional<std::string> {
    if (!is_file(path)) return std::nullopt;
    return clean_text(read_file(path), path);
  };
  const Framing& framing = design.framing;
  input.constants = {{"SAMPLE_RATE", std::int64_t{framing.sample_rate}},
                     {"CHANNELS", std::int64_t{framing.channels}}};
  if (framing.has_frames()) {
    input.constants["FRAME"] = std::int64_t{framing.frame};
    input.constants["HOP"] = std::int64_t{framing.hop};
  }
  input.constants["INPUT_FULL_SCALE"] = design.settings.number("input.full_scale");
  input.constants["OUTPUT_FULL_SCALE"] = design.settings.number("output.full_scale");
  add_parameter_constants(design.settings, input);
  if (design.model == nullptr) return input;

  std::int64_t label_index = 0;
  for (const std::string& label : design.model->facts().labels) {
    input.constants.emplace(constant_name("label_" + label), label_index++);
  }
  host::ModelData data = design.model->data(firmware_parameters(design.settings));
  for (const auto& [name, value] : data.constants) input.constants[name] = value;
  input.tables = std::move(data.tables);
  return input;
}

}  // namespace earsim
