#include "firmware/host/hmm/references.hpp"

#include <algorithm>
#include <utility>

#include "firmware/host/hmm/fixed_decoder.hpp"
#include "firmware/host/hmm/floating_decoder.hpp"
#include "firmware/host/mfcc/stages.hpp"
#include "firmware/host/signal/cfx_math.hpp"

namespace earsim::host {
namespace {

class HmmReference : public ReferenceStream {
 public:
  explicit HmmReference(std::unique_ptr<MfccStream> front_end) : front_end_(std::move(front_end)) {}

  Reference hear(Samples samples, Piece piece) final {
    MfccStages stages = front_end_->hear(samples, piece);
    Reference reference{.decisions = std::vector<int>(stages.features.frames())};
    ProbeValues likelihoods = decode(stages.features, reference.decisions);
    for (ProbeValues* probe : {&stages.log_mel, &stages.cepstra, &stages.features, &likelihoods}) {
      reference.probes.push_back(std::move(*probe));
    }
    return reference;
  }

 private:
  /// Fills in a decision for each frame, and returns the likelihoods.
  virtual ProbeValues decode(const ProbeValues& features, std::span<int> decisions) = 0;

  std::unique_ptr<MfccStream> front_end_;
};

class FixedHmmReference : public HmmReference {
 public:
  FixedHmmReference(const MfccTables& front_end, HmmTables tables, double penalty)
      : HmmReference(fixed_mfcc_stream(front_end)),
        steps_in_one_(to_real(1, -front_end.feature_bits)),
        tables_(std::move(tables)),
        decoder_(tables_, penalty) {}

 private:
  ProbeValues decode(const ProbeValues& features, std::span<int> decisions) override {
    ProbeValues likelihoods{"likelihoods", tables_.exits.size()};
    likelihoods.values.reserve(decisions.size() * likelihoods.width);
    std::vector<Word24> words(features.width);
    for (std::size_t frame = 0; frame < decisions.size(); ++frame) {
      // The features were words, so there is nothing to round.
      std::ranges::transform(features.frame(frame), words.begin(), [&](double value) {
        return static_cast<Word24>(value * steps_in_one_);
      });
      decisions[frame] = decoder_.step(words);
      append_reals(decoder_.likelihoods(), kScoreBits, likelihoods.values);
    }
    return likelihoods;
  }

  double steps_in_one_;  ///< of the features' format
  HmmTables tables_;
  FixedDecoder decoder_;
};

class FloatingHmmReference : public HmmReference {
 public:
  FloatingHmmReference(const FrontEnd& front_end, const HmmSet& set, double penalty)
      : HmmReference(floating_mfcc_stream(front_end)),
        models_(with_equal_sizes(set.models)),
        decoder_(models_, penalty) {}

 private:
  ProbeValues decode(const ProbeValues& features, std::span<int> decisions) override {
    ProbeValues likelihoods = state_likelihoods(models_, features);
    for (std::size_t frame = 0; frame < decisions.size(); ++frame) {
      decisions[frame] = decoder_.step(likelihoods.frame(frame));
    }
    return likelihoods;
  }

  std::vector<Hmm> models_;
  FloatingDecoder decoder_;
};

}  // namespace

std::unique_ptr<ReferenceStream> fixed_hmm_reference(const MfccTables& front_end, HmmTables tables,
                                                     double penalty) {
  return std::make_unique<FixedHmmReference>(front_end, std::move(tables), penalty);
}

std::unique_ptr<ReferenceStream> floating_hmm_reference(const FrontEnd& front_end,
                                                        const HmmSet& set, double penalty) {
  return std::make_unique<FloatingHmmReference>(front_end, set, penalty);
}

}  // namespace earsim::host
