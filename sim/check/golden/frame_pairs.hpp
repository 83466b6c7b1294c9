// Pairs the Nth sample of a probe with the Nth frame of a reference, whichever comes first.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "isa/assembler/image.hpp"

namespace earsim::check {

class FramePairs {
 public:
  /// Once `most_waiting` frames of one side wait for the other, that side's later frames are
  /// dropped. So a probe in an endless loop, or one that is never reached, takes bounded memory.
  FramePairs(std::size_t width, std::uint64_t most_waiting)
      : width_(width), most_waiting_(most_waiting) {}

  void add_sample(const Mark& mark, std::span<const double> values) {
    if (add(sampled_, values)) marks_.push_back(&mark);
  }
  /// Any number of frames.
  void add_expected(std::span<const double> values) {
    expected_values_ += values.size();
    add(expected_, values);
  }

  /// Calls `each(frame, mark, sampled values, expected values)` for each new pair, and forgets it.
  template <typename Each>
  void take(Each each) {
    const std::size_t frames = std::min(marks_.size(), expected_.waiting.size() / width_);
    for (std::size_t frame = 0; frame < frames; ++frame) {
      each(paired_++, *marks_[frame], std::span(sampled_.waiting).subspan(frame * width_, width_),
           &expected_.waiting[frame * width_]);
    }
    drop_first(marks_, frames);
    drop_first(sampled_.waiting, frames * width_);
    drop_first(expected_.waiting, frames * width_);
  }

  std::uint64_t expected() const { return expected_values_ / width_; }
  std::uint64_t paired() const { return paired_; }

 private:
  struct Side {
    std::vector<double> waiting;
    bool is_cut_off = false;
  };

  bool add(Side& side, std::span<const double> values) const {
    if (side.waiting.size() >= most_waiting_ * width_) side.is_cut_off = true;
    if (!side.is_cut_off) side.waiting.append_range(values);
    return !side.is_cut_off;
  }

  static void drop_first(auto& items, std::size_t count) {
    items.erase(items.begin(), items.begin() + static_cast<std::ptrdiff_t>(count));
  }

  std::size_t width_;
  std::uint64_t most_waiting_;
  Side sampled_;
  Side expected_;
  std::vector<const Mark*> marks_;  ///< for each frame of `sampled_` that waits
  std::uint64_t expected_values_ = 0;
  std::uint64_t paired_ = 0;
};

}  // namespace earsim::check
