// Liftered cepstra, kept until the frames that their deltas need have come.
#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include "firmware/host/mfcc/front_end.hpp"

namespace earsim::host {

template <typename Value>
class DeltaHistory {
 public:
  explicit DeltaHistory(const FrontEnd& front_end)
      : statics_(front_end.statics()), reach_(front_end.delta_window) {}

  /// The next coefficient: each frame's in their order.
  void add(Value value) { values_.push_back(value); }

  /// Calls `each(at)` for every frame that is ready, where `at(lag)` points to the coefficients of
  /// the frame that many later. Frames beyond either end of the recording repeat the nearest.
  template <typename Each>
  void release(Piece piece, Each each) {
    const std::ptrdiff_t frames = std::ssize(values_) / statics_;
    for (; next_ < (piece == Piece::kLast ? frames : frames - reach_); ++next_) {
      each([&](std::ptrdiff_t lag) {
        return &values_[std::clamp<std::ptrdiff_t>(next_ + lag, 0, frames - 1) * statics_];
      });
    }
    const std::ptrdiff_t spent = std::max<std::ptrdiff_t>(next_ - reach_, 0);
    values_.erase(values_.begin(), values_.begin() + spent * statics_);
    next_ -= spent;
  }

 private:
  std::ptrdiff_t statics_;
  std::ptrdiff_t reach_;
  std::vector<Value> values_;
  std::ptrdiff_t next_ = 0;  ///< the first frame in `values_` that has not been released
};

}  // namespace earsim::host
