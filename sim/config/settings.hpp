// Settings that describe themselves. Loading, --set, messages and the reference page all come from
// one declaration of each.
#pragma once

#include <cstdint>
#include <limits>
#include <string>
#include <string_view>
#include <vector>

#include "isa/text/input_error.hpp"

namespace earsim {

/// Where a figure comes from.
enum class Basis : std::uint8_t {
  kExecuted,   ///< counted from instructions that ran
  kPublished,  ///< stated in a paper
  kFitted,     ///< chosen to meet a published or measured figure
  kAssumed,    ///< our choice, or the user's
};
std::string_view basis_name(Basis basis);

struct Declaration {
  enum class Type : std::uint8_t { kInteger, kReal, kBoolean, kChoice };
  enum class Effect : std::uint8_t {
    kSimulation,  ///< it changes what the chip does
    kPricing,     ///< it changes only what the counted events cost
    kTraining,    ///< only a trainer reads it
  };
  std::string key;
  Type type = Type::kReal;
  std::string unit;  ///< without a prefix: values are held in Hz, J or W
  double min = -std::numeric_limits<double>::infinity();
  double max = std::numeric_limits<double>::infinity();
  std::string description;
  std::vector<std::string> choices;
  Effect effect = Effect::kSimulation;
  /// The key whose value this setting takes for as long as nobody gives it one.
  std::string follows;
  /// The word that stands for 0, where 0 would mislead: "not_modelled", say.
  std::string zero_word;

  /// The value that `text` stands for: 0 or 1 for a boolean, an index for a choice.
  double parse(std::string_view text, const Place& place) const;
  /// Text that `parse` accepts.
  std::string format(double value) const;
  /// What may be given, such as "1 to 12" or "true, false".
  std::string range() const;
};

/// Who gave a setting its value. Each layer overrides those before it.
enum class Layer : std::uint8_t { kUnset, kFile, kModel, kUser };

struct Setting {
  Declaration declaration;
  double value = 0;
  Layer layer = Layer::kUnset;
  Place origin;
  Basis basis = Basis::kAssumed;
  std::string note;  ///< the source or the reasoning behind the value

  std::string text() const { return declaration.format(value); }
};

/// A "KEY=VALUE" from the command line or a study.
struct Assignment {
  std::string key;
  std::string value;
  Place place;
};
Assignment parse_assignment(std::string_view text, const Place& place);

class Settings {
 public:
  void declare(Declaration declaration);

  /// Parses and stores a value, as an assumption without a note. Refuses an unknown key.
  Setting& set(const Assignment& assignment, Layer layer);

  const Setting* find(std::string_view key) const;
  /// The setting that a user named at `place`; an unknown key is their error.
  const Setting& named(std::string_view key, const Place& place) const;
  /// The setting that our own code names; an unknown key is a bug.
  const Setting& at(std::string_view key) const;
  double number(std::string_view key) const { return at(key).value; }

  /// In the order of their declaration.
  const std::vector<Setting>& all() const { return settings_; }

 private:
  std::vector<Setting> settings_;
};

}  // namespace earsim
