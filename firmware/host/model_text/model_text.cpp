#include "firmware/host/model_text/model_text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "isa/text/text_file.hpp"
#include "isa/text/words.hpp"

namespace earsim::host {
namespace {

constexpr std::string_view kModelSignature = "earsim-model";
constexpr std::string_view kModelVersion = "1";

}  // namespace

ModelWriter::ModelWriter(std::string_view kind, const Training& training)
    : text_(fmt::format("{} {}\nkind {}\n", kModelSignature, kModelVersion, kind)) {
  if (training.labels.size() < 2 || std::ssize(training.labels) > kMaxModelLabels) {
    throw InputError({"--corpus"}, fmt::format("{} tells 2 to {} classes apart, not {}", kind,
                                               kMaxModelLabels, training.labels.size()));
  }
  for (const std::string& label : training.labels) {
    if (label.find_first_of("\r\n") != std::string::npos) {
      throw InputError({label}, "the name of this class holds a line break; rename its folder");
    }
    text_ += fmt::format("label \"{}\"\n", label);
  }
  for (const Recording& recording : training.recordings) {
    text_ += fmt::format("trained_on {}\n", recording.hash);
  }
}

void ModelWriter::rows(std::string_view key, std::span<const double> values, std::size_t width) {
  for (std::size_t first = 0; first < values.size(); first += width) {
    text_ += key;
    for (const double value : values.subspan(first, width)) text_ += fmt::format(" {:.6g}", value);
    text_ += '\n';
  }
}

ModelReader::ModelReader(const File& file, std::string_view kind)
    : name_(file.name), text_(clean_text(file.bytes, file.name)) {
  advance();
  const std::string cure = fmt::format("make one with `earsim train {}`", kind);
  if (!next_is(kModelSignature)) {
    const bool is_mmf = text_.contains("~h");
    throw InputError({name_}, fmt::format("this is {} model of kind '{}'; {}",
                                          is_mmf ? "an HMM set, not a" : "no", kind, cure));
  }
  if (const std::string version = take(kModelSignature); version != kModelVersion) {
    refuse(fmt::format("this earsim reads model format {}, not '{}'", kModelVersion, version));
  }
  if (const std::string found = take("kind"); found != kind) {
    refuse(fmt::format("this model is of kind '{}', and the firmware needs '{}'; {}", found, kind,
                       cure));
  }
  read_labels();
  while (next_is("trained_on")) facts_.training_hashes.push_back(take("trained_on"));
}

void ModelReader::read_labels() {
  std::vector<std::string>& labels = facts_.labels;
  while (labels.size() < 2 || next_is("label")) {
    const std::string quoted = take("label");
    if (quoted.size() < 3 || !quoted.starts_with('"') || !quoted.ends_with('"')) {
      refuse("a label is a name in double quotes");
    }
    const std::string label = quoted.substr(1, quoted.size() - 2);
    if (std::ranges::contains(labels, label)) refuse(fmt::format("'{}' is listed twice", label));
    if (std::ssize(labels) == kMaxModelLabels) {
      refuse(fmt::format("a model holds at most {} classes", kMaxModelLabels));
    }
    labels.push_back(label);
  }
}

int ModelReader::whole(std::string_view key, int low, int high) {
  const double value = number(key, low, high);
  if (value != std::floor(value)) refuse(fmt::format("'{}' must be a whole number", key));
  return static_cast<int>(value);
}

std::vector<double> ModelReader::rows(std::string_view key, std::size_t count, std::size_t width,
                                      double low, double high) {
  std::vector<double> values;
  for (std::size_t row = 0; row < count; ++row) {
    const std::string line = take(key);
    for (std::string_view rest = line; !rest.empty();) {
      const std::string_view word = take_word(rest);
      const std::optional<double> value = parse_real(word);
      if (!value || *value < low || *value > high) {
        refuse(fmt::format("'{}' takes numbers from {} to {}, not '{:.40}'", key, low, high, word));
      }
      values.push_back(*value);
    }
    if (const std::size_t found = values.size() - row * width; found != width) {
      refuse(fmt::format("'{}' has {} values here, and needs {}", key, found, width));
    }
  }
  return values;
}

void ModelReader::finish() {
  take("end");
  if (!next_.key.empty()) throw InputError({name_, next_.number}, "nothing may follow 'end'");
}

void ModelReader::refuse(const std::string& cause) const {
  throw InputError({name_, last_line_}, cause);
}

void ModelReader::advance() {
  std::string_view rest = std::string_view(text_).substr(position_);
  std::string_view key;
  std::string_view values;
  while (key.empty() && !rest.empty()) {
    ++next_.number;
    values = take_until(rest, '\n');
    key = take_word(values);
    if (key.starts_with('#')) key = {};
  }
  position_ = text_.size() - rest.size();
  next_.key = key;
  next_.values = values;
}

std::string ModelReader::take(std::string_view key) {
  if (next_.key.empty()) refuse(fmt::format("the file is cut short; expected '{}'", key));
  last_line_ = next_.number;
  if (!next_is(key)) refuse(fmt::format("expected '{}', not '{:.40}'", key, next_.key));
  std::string values = std::move(next_.values);
  advance();
  return values;
}

}  // namespace earsim::host
