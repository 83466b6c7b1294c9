// firmware/lib/kates_main.asm, frame by frame.
#include <algorithm>
#include <array>
#include <utility>

#include "firmware/host/decision.hpp"
#include "firmware/host/kates/classifier.hpp"
#include "firmware/host/signal/frame_cutter.hpp"

namespace earsim::host {
namespace {

class KatesReference : public ReferenceStream {
 public:
  KatesReference(std::unique_ptr<KatesClassifier> classifier, std::size_t classes,
                 Arithmetic arithmetic)
      : classifier_(std::move(classifier)),
        arithmetic_(arithmetic),
        verdict_{std::vector<double>(classes), kUndecided} {}

  Reference hear(Samples samples, Piece) override {
    Reference reference{{{"features", kKatesFeatures}, {"scores", verdict_.scores.size()}}};
    cutter_.cut(samples, [&](Samples frame) {
      add_frame(frame);
      reference.probes[0].append(latest_);
      reference.probes[1].append(verdict_.scores);
      reference.decisions.push_back(verdict_.decision);
    });
    return reference;
  }

 private:
  void add_frame(Samples frame) {
    if (place_ < kKatesSpectra) std::ranges::copy(frame, &block_[place_ * kKatesHop]);
    place_ = (place_ + 1) % kKatesBlockFrames;
    if (place_ != kKatesSpectra) return;
    latest_ = kates_features(block_, arithmetic_);
    window_.append_range(latest_);
    window_ = kates_window(window_, window_.size() / kKatesFeatures - 1, classifier_->window());
    verdict_ = classifier_->classify(window_, arithmetic_);
  }

  std::unique_ptr<KatesClassifier> classifier_;
  Arithmetic arithmetic_;
  FrameCutter cutter_{kKatesFrame, kKatesHop};
  std::size_t place_ = 0;  ///< of the next frame in its block
  std::array<Word24, kKatesBlockSamples> block_{};
  std::vector<double> latest_ = std::vector<double>(kKatesFeatures);
  std::vector<double> window_;
  Verdict verdict_;
};

}  // namespace

std::unique_ptr<ReferenceStream> kates_reference(std::unique_ptr<KatesClassifier> classifier,
                                                 std::size_t classes, Arithmetic arithmetic) {
  return std::make_unique<KatesReference>(std::move(classifier), classes, arithmetic);
}

}  // namespace earsim::host
