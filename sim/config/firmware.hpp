// A firmware folder's firmware.yaml. docs/firmware.md describes the keys.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sim/config/settings.hpp"
#include "sim/config/yaml.hpp"

namespace earsim {

inline constexpr std::string_view kFirmwarePrefix = "firmware.";

/// How a firmware takes its audio. Frame N is the `frame` samples from N * `hop`.
struct Framing {
  int sample_rate = 0;  ///< Hz
  int channels = 1;
  int frame = 0;  ///< samples; 0, like `hop`, for firmware that has no frames
  int hop = 0;
  double latency_hops = 1;  ///< from a frame's last sample to its deadline
  int period = 1;           ///< frames after which the firmware's work repeats
  double spacing_mm = 0;    ///< of microphones in a line, input 0 in front

  bool has_frames() const { return hop > 0; }
  double hop_seconds() const { return static_cast<double>(hop) / sample_rate; }
  /// The whole frames in that many samples.
  std::uint64_t frames_in(std::uint64_t samples) const {
    const auto length = static_cast<std::uint64_t>(frame);
    return has_frames() && samples >= length ? (samples - length) / hop + 1 : 0;
  }
};

/// Figures from a paper, to show beside ours.
struct Published {
  std::string source;
  std::map<std::string, double> cycles;  ///< a frame, by function
  std::optional<double> power_watts;
};

/// Whatever may depend on a parameter is a function of the settings.
class Firmware {
 public:
  /// A built-in name, a folder, or its firmware.yaml.
  explicit Firmware(const std::string& name_or_folder);

  const std::string& name() const { return name_; }
  const std::string& folder() const { return folder_; }
  const std::string& manifest_path() const { return manifest_.place.source; }
  std::string description() const { return manifest_.optional_text("description"); }
  /// Paths, in the order of assembly.
  std::vector<std::string> sources() const;
  std::vector<std::string> classes() const;
  /// The key `model.kind`; null for firmware that takes no model.
  const YamlNode* model_kind() const;

  /// Adds a setting "firmware.NAME" for each parameter, at its default.
  void declare_parameters(Settings& settings) const;

  Framing framing(const Settings& settings) const;
  /// A path, or "" if there is no default.
  std::string default_model(const Settings& settings) const;
  /// A name for each of a probe's words.
  std::vector<std::string> probe_columns(const std::string& probe, std::size_t words,
                                         const Settings& settings) const;
  /// Nothing unless the settings are those for which the figures were published.
  std::optional<Published> published(const Settings& settings) const;

 private:
  std::string path_of(const std::string& file) const;

  std::string name_;
  std::string folder_;
  YamlNode manifest_;
};

std::vector<std::string> built_in_firmware();
/// "./hmm" for "hmm", if a firmware's folder here has that built-in name; otherwise `name`.
std::string own_folder_first(const std::string& name);

}  // namespace earsim
