#include "firmware/host/htk/config.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include "isa/text/text_file.hpp"
#include "isa/text/words.hpp"

namespace earsim::host {
namespace {

constexpr std::size_t kMaxHtkConfigBytes = 1 << 20;
/// HTK's times are in units of 100 ns.
constexpr double kHtkUnitsPerSample = 1e7 / kMfccSampleRate;

/// Settings that change HCopy's MFCCs, and that we compute only at their default.
struct FixedSetting {
  std::string_view key;
  std::string_view feature;
  std::optional<double> number;  ///< the default; nothing for a switch that is off
};

constexpr std::array<FixedSetting, 9> kFixedSettings = {{
    {"SOURCERATE", "a sample rate other than 16 kHz", kHtkUnitsPerSample},
    {"ZMEANSOURCE", "removing each frame's mean", std::nullopt},
    {"ADDDITHER", "dither", 0},
    {"SIMPLEDIFFS", "taking simple differences as deltas", std::nullopt},
    {"V1COMPAT", "compatibility with HTK 1", std::nullopt},
    {"DOUBLEFFT", "a double-length FFT", std::nullopt},
    {"WARPFREQ", "frequency warping", 1},
    {"CEPSCALE", "scaling the cepstra", 1},
    {"MELFLOOR", "another floor for the channels", 1},
}};

constexpr std::array<std::string_view, 3> kTransformSettings = {"MATTRANFN", "VARSCALEFN",
                                                                "SIDEXFORMMASK"};

class HtkConfig {
 public:
  explicit HtkConfig(const File& file) : source_(file.name) {
    if (file.bytes.size() > kMaxHtkConfigBytes) {
      throw InputError({source_}, "an HTK configuration is at most 1 MiB");
    }
    const std::string text = clean_text(file.bytes, file.name);
    int number = 0;
    for (const std::string_view line : split_lines(text)) add(line, {source_, ++number});
  }

  bool has(std::string_view key) const { return settings_.contains(key); }

  Place place(std::string_view key) const {
    return has(key) ? settings_.find(key)->second.place : Place{source_};
  }

  const std::string& text(std::string_view key) const {
    if (!has(key)) {
      throw InputError({source_},
                       fmt::format("{} is not set; give the configuration that HCopy used", key));
    }
    return settings_.find(key)->second.value;
  }

  [[noreturn]] void refuse(std::string_view key, std::string_view why) const {
    throw InputError(place(key), fmt::format("{} = {}: {}", key, text(key), why));
  }

  double number(std::string_view key, std::optional<double> unset) const {
    if (!has(key) && unset) return *unset;
    const std::optional<double> value = parse_real(text(key));
    if (!value) refuse(key, "expected a number");
    return *value;
  }

  int integer(std::string_view key, int unset) const {
    const double value = number(key, unset);
    if (value != std::floor(value) || value < 0 || value > 1e6) {
      refuse(key, "expected a whole number that is not negative");
    }
    return static_cast<int>(value);
  }

  bool flag(std::string_view key, bool unset) const {
    if (!has(key)) return unset;
    const std::string& value = text(key);
    if (value != "T" && value != "TRUE" && value != "F" && value != "FALSE") {
      refuse(key, "expected T or F");
    }
    return value[0] == 'T';
  }

  /// HTK drops a fraction of a sample.
  int samples(std::string_view key, std::optional<double> unset) const {
    const double value = number(key, unset) / kHtkUnitsPerSample;
    if (value < 1 || value > 1e6) refuse(key, "expected a time in units of 100 ns");
    return static_cast<int>(value);
  }

 private:
  struct Setting {
    std::string value;
    Place place;
    bool for_module = false;
  };

  /// A line is [MODULE:] KEY = VALUE. A later one wins, but a module's beats one for all modules.
  void add(std::string_view line, const Place& place) {
    line = trimmed(line);
    if (line.starts_with("#include \"")) {
      throw InputError(place, "#include is not supported; paste that file's settings here");
    }
    line = line.substr(0, line.find('#'));
    if (line.empty()) return;
    const std::size_t equals = line.find('=');
    if (equals == line.npos) throw InputError(place, "expected an HTK setting, as in NUMCEPS = 4");
    const std::string name = upper_case(line.substr(0, equals));
    const std::size_t colon = name.find(':');
    const bool for_module = colon != name.npos;
    if (for_module && !shapes_features(std::string_view(name).substr(0, colon))) return;
    const std::string_view key = trimmed(std::string_view(name).substr(colon + 1));
    if (!std::ranges::all_of(key, is_name_letter)) {
      throw InputError(place, fmt::format("'{}' is no name of a setting; retype it in ASCII", key));
    }
    Setting& setting = settings_[std::string(key)];
    if (setting.for_module && !for_module) return;
    setting = {upper_case(trimmed(line.substr(equals + 1), " \t\"'")), place, for_module};
  }

  static bool shapes_features(std::string_view module) {
    module = trimmed(module);
    return module == "HPARM" || module == "HWAVE" || module == "HSIGP";
  }

  std::string source_;
  std::map<std::string, Setting, std::less<>> settings_;
};

void refuse_what_we_lack(const HtkConfig& config) {
  for (const auto& [key, feature, number] : kFixedSettings) {
    const bool changed = number ? config.number(key, number) != *number : config.flag(key, false);
    const bool left_to_the_audio_file = key == "SOURCERATE" && config.number(key, 0) == 0;
    if (changed && !left_to_the_audio_file) {
      config.refuse(key, fmt::format("{} is not supported", feature));
    }
  }
  for (const std::string_view key : kTransformSettings) {
    if (config.has(key)) config.refuse(key, "feature transforms are not supported");
  }
  const std::string source = config.has("SOURCEKIND") ? config.text("SOURCEKIND") : "WAVEFORM";
  if (source != "WAVEFORM" && source != "ANON") {
    config.refuse("SOURCEKIND",
                  "this does not say how the features were made from audio; give "
                  "the configuration that HCopy used");
  }
}

std::string_view qualifier_meaning(char letter) {
  switch (letter) {
    case 'A':
      return "acceleration";
    case 'T':
      return "third differences";
    case 'E':
      return "log energy";
    case 'N':
      return "no absolute energy";
    case 'Z':
      return "cepstral mean removal";
    case 'V':
      return "vector quantisation";
    default:
      return "unknown";
  }
}

}  // namespace

MfccKind parse_parameter_kind(std::string_view text, const Place& place) {
  const std::string_view base = text.substr(0, text.find('_'));
  if (base != "MFCC") {
    throw InputError(
        place, fmt::format("{} features are not supported; the firmware computes MFCC", base));
  }
  MfccKind kind;
  for (std::size_t at = base.size(); at < text.size(); at += 2) {
    const std::string_view qualifier = text.substr(at, 2);
    kind.deltas |= qualifier == "_D";
    kind.c0 |= qualifier == "_0";
    // _C and _K only say how a feature file is stored.
    if (qualifier != "_D" && qualifier != "_0" && qualifier != "_C" && qualifier != "_K") {
      throw InputError(place, fmt::format("{}: the qualifier {} ({}) is not supported; the "
                                          "firmware computes _D and _0",
                                          text, qualifier, qualifier_meaning(qualifier.back())));
    }
  }
  return kind;
}

FrontEnd read_htk_config(const File& file) {
  const HtkConfig config(file);
  const MfccKind kind = parse_parameter_kind(config.text("TARGETKIND"), config.place("TARGETKIND"));
  refuse_what_we_lack(config);
  const double high_frequency = config.number("HIFREQ", -1);
  const FrontEnd front_end{
      .mfcc = config.integer("NUMCEPS", 12),
      .mel_channels = config.integer("NUMCHANS", 20),
      .low_frequency = std::max(config.number("LOFREQ", -1), 0.0),
      .high_frequency = high_frequency < 0 ? kMfccSampleRate / 2 : high_frequency,
      .preemphasis = config.number("PREEMCOEF", 0.97),
      .hamming = config.flag("USEHAMMING", true),
      .power_spectrum = config.flag("USEPOWER", false),
      .lifter = config.integer("CEPLIFTER", 22),
      .delta_window = kind.deltas ? config.integer("DELTAWINDOW", 2) : 0,
      .frame = config.samples("WINDOWSIZE", 256000),
      .hop = config.samples("TARGETRATE", std::nullopt),
      .c0 = kind.c0,
  };
  return FrontEnd::from(front_end.parameters(), {file.name});
}

}  // namespace earsim::host
