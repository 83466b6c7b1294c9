// The points of a study: its variants, each at every point of a grid or of a random sample.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "sim/sweep/study.hpp"

namespace earsim {

class Points {
 public:
  /// Throws InputError for a file, key or value that is wrong at every point that has it. The study
  /// must outlive this.
  explicit Points(const Study& study);

  std::size_t size() const { return study_.variants.size() * rows_.size(); }
  const Variant& variant(std::size_t point) const { return study_.variants[point / rows_.size()]; }
  /// The point's value on each of the study's axes.
  const std::vector<std::string>& values(std::size_t point) const {
    return rows_[point % rows_.size()];
  }
  /// Each key is set at most once in it.
  DesignRequest request(std::size_t point) const;

  /// Of a key that the study names.
  const Declaration& declaration(const std::string& key) const { return declarations_.at(key); }
  /// Null for a key that is no setting.
  const Declaration* find_declaration(const std::string& key) const {
    return declarations_.contains(key) ? &declaration(key) : nullptr;
  }

 private:
  void declare_keys();
  void declare(const std::vector<Settings>& known, const std::string& key, const Place& place);

  const Study& study_;
  std::map<std::string, Declaration> declarations_;
  std::vector<std::vector<std::string>> rows_;
};

/// Sets a key, or a file_choice, in place of any earlier value.
void assign(DesignRequest& request, const Assignment& assignment);

/// A setting whose values lie on a scale, as those of a switch or a choice do not.
bool is_number(const Declaration& declaration);

/// An integer setting that is stepped through by ones, as a clock in hertz is not.
bool is_count(const Declaration& declaration);

/// A value as one word that --set accepts: "1.28MHz".
std::string setting_word(const Declaration& declaration, double value);

}  // namespace earsim
