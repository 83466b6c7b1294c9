// From a corpus to a model file. The trainers themselves belong to the model kinds.
#pragma once

#include <string>
#include <vector>

#include "firmware/host/model_kind.hpp"
#include "sim/eval/corpus.hpp"
#include "sim/run/design.hpp"

namespace earsim {

/// The corpus that `design` learns from: `classes` if any are given, else the firmware's own if
/// the folder has them all, else every class. A note says which.
Corpus training_corpus(const Design& design, const std::string& folder,
                       const std::vector<std::string>& classes = {});

class Trainer {
 public:
  /// Throws InputError if the firmware has no trainer.
  explicit Trainer(DesignRequest request);

  const Design& design() const { return design_; }

  /// Decodes the corpus. Set the seed, jobs and progress of the result, and pass it to `train`.
  /// `notes` gets what there is to say of the files: resampling, clipping, truncation.
  host::Training prepare(const Corpus& corpus, std::vector<ClipRemark>* notes = nullptr) const;
  host::TrainedModel train(const host::Training& training) const;

  /// The request that runs the firmware with that model.
  DesignRequest request_with(const std::string& model_text, const std::string& name) const;

 private:
  DesignRequest request_;
  Design design_;
};

}  // namespace earsim
