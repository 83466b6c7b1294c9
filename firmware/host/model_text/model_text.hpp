// The model files of ann, wann, dhmm and scene: lines of a key and its values, in a fixed order.
//
//   earsim-model 1
//   kind wann
//   label "babble"         one line a class
//   trained_on 3f9a0c      one line a recording
//   ...                    the rows of this kind
//   end
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "firmware/host/model_kind.hpp"

namespace earsim::host {

/// More classes than this fit none of the firmware.
inline constexpr int kMaxModelLabels = 32;

class ModelWriter {
 public:
  /// Throws InputError for classes that a model cannot hold.
  ModelWriter(std::string_view kind, const Training& training);

  void number(std::string_view key, double value) { rows(key, {&value, 1}, 1); }
  /// One line for every `width` values.
  void rows(std::string_view key, std::span<const double> values, std::size_t width);
  std::string finish() const { return text_ + "end\n"; }

 private:
  std::string text_;
};

/// Every function throws InputError, at the line at fault.
class ModelReader {
 public:
  ModelReader(const File& file, std::string_view kind);

  /// The labels and hashes.
  const ModelFacts& facts() const { return facts_; }

  double number(std::string_view key, double low, double high) {
    return rows(key, 1, 1, low, high).front();
  }
  int whole(std::string_view key, int low, int high);
  /// `count` lines of `width` values each, joined.
  std::vector<double> rows(std::string_view key, std::size_t count, std::size_t width, double low,
                           double high);
  void finish();

  /// Blames the line that was read last.
  [[noreturn]] void refuse(const std::string& cause) const;

 private:
  struct Line {
    int number = 0;
    std::string key;  ///< empty at the end of the file
    std::string values;
  };

  /// Reads the next line that is neither blank nor a comment.
  void advance();
  bool next_is(std::string_view key) const { return next_.key == key; }
  std::string take(std::string_view key);
  void read_labels();

  std::string name_;
  std::string text_;
  std::size_t position_ = 0;  ///< in the text, after `next_`
  Line next_;
  int last_line_ = 0;
  ModelFacts facts_;
};

}  // namespace earsim::host
