// The first stage of a run: a platform, a firmware and a model, with every setting resolved.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "firmware/host/model_kind.hpp"
#include "isa/assembler/assembler.hpp"
#include "sim/audio/source.hpp"
#include "sim/config/firmware.hpp"
#include "sim/config/platform.hpp"
#include "sim/config/settings.hpp"

namespace earsim {

inline constexpr const char* kDefaultFirmware = "hmm";

/// What the user asked for. Empty paths mean "none given".
struct DesignRequest {
  std::string firmware = kDefaultFirmware;
  std::string platform = kDefaultPlatform;
  std::string model;
  std::string htk_config;
  std::vector<Assignment> settings;  ///< a later one overrides an earlier one
  /// A model that is in no file, as a trainer returned it. It takes the place of `model`.
  std::optional<host::File> model_in_memory;
};

struct Design {
  Firmware firmware;
  Platform platform;
  Settings settings;
  Framing framing;
  const host::ModelKind* model_kind = nullptr;  ///< null for firmware that takes no model
  std::shared_ptr<const host::Model> model;
  std::string model_path;
  std::vector<std::string> labels;  ///< what the firmware's decisions stand for
};

/// Reads and checks every file but the sources. Throws InputError.
Design resolve(const DesignRequest& request);
/// The same for training: no model is loaded, and --htk-config sets the front end's parameters.
Design resolve_for_training(const DesignRequest& request);

/// The firmware's parameters, as model kinds take them: all, or those from `lowest` layer up.
host::Parameters firmware_parameters(const Settings& settings, Layer lowest = Layer::kFile);

/// How audio must be opened for this design.
AudioRequest audio_request(const Design& design);

/// The sources, with the parameters, the model's data and the platform's memory sizes.
AssemblyInput assembly_input(const Design& design);

}  // namespace earsim
