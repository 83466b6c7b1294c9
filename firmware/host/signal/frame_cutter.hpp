// Frames of audio that arrives in pieces.
#pragma once

#include <vector>

#include "firmware/host/model_kind.hpp"

namespace earsim::host {

class FrameCutter {
 public:
  /// `hop` is at most `frame`.
  FrameCutter(std::size_t frame, std::size_t hop) : frame_(frame), hop_(hop) {}

  /// Calls `each` with every frame that ends within `samples`.
  template <typename Each>
  void cut(Samples samples, Each each) {
    // Only audio that continues an open frame is copied, so a whole recording never is.
    if (!open_.empty()) {
      open_.append_range(samples);
      samples = open_;
    }
    for (; samples.size() >= frame_; samples = samples.subspan(hop_)) each(samples.first(frame_));
    open_ = std::vector(samples.begin(), samples.end());
  }

 private:
  std::size_t frame_;
  std::size_t hop_;
  std::vector<Word24> open_;  ///< the start of the next frame
};

}  // namespace earsim::host
