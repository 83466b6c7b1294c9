#include "firmware/host/training/folds.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "firmware/host/training/random.hpp"

namespace earsim::host {
namespace {

struct Take {
  std::vector<std::size_t> recordings;
  std::size_t samples = 0;
};

std::vector<Take> takes_of_class(const Training& training, int label) {
  std::map<std::string, Take> by_origin;
  for (std::size_t index = 0; index < training.recordings.size(); ++index) {
    const Recording& recording = training.recordings[index];
    if (recording.label != label) continue;
    Take& take = by_origin[recording.origin.empty() ? recording.name : recording.origin];
    take.recordings.push_back(index);
    take.samples += recording.samples.size();
  }
  std::vector<Take> takes;
  takes.reserve(by_origin.size());
  for (auto& [origin, take] : by_origin) takes.push_back(std::move(take));
  return takes;
}

}  // namespace

std::vector<int> assign_folds(const Training& training, int folds, int deal) {
  std::vector<int> fold_of(training.recordings.size(), kAlwaysTrained);
  Random random(training.seed, deal);
  for (int label = 0; label < std::ssize(training.labels); ++label) {
    std::vector<Take> takes = takes_of_class(training, label);
    if (takes.size() < 2) continue;
    random.shuffle(takes);
    std::vector<std::size_t> samples(folds);
    for (const Take& take : takes) {
      const auto emptiest = std::min_element(samples.begin(), samples.end());
      *emptiest += take.samples;
      for (const std::size_t index : take.recordings) fold_of[index] = emptiest - samples.begin();
    }
  }
  return fold_of;
}

void ClassAccuracy::add(const ClassAccuracy& other) {
  for (std::size_t label = 0; label < total_.size(); ++label) {
    right_[label] += other.right_[label];
    total_[label] += other.total_[label];
  }
}

std::optional<double> ClassAccuracy::mean() const {
  double sum = 0;
  int seen = 0;
  for (std::size_t label = 0; label < total_.size(); ++label) {
    if (total_[label] == 0) continue;
    sum += static_cast<double>(right_[label]) / static_cast<double>(total_[label]);
    ++seen;
  }
  if (seen == 0) return std::nullopt;
  return sum / seen;
}

std::string held_out_line(double accuracy) {
  return fmt::format("{:.1f}% of frames right on held-out training recordings", 100 * accuracy);
}

}  // namespace earsim::host
