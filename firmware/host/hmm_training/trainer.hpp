#pragma once

#include "firmware/host/model_kind.hpp"

namespace earsim::host {

/// Trains an HMM for each class from several starts. Cross-validation by recording chooses how
/// many of the starts compete, and the penalty unless the user set it.
TrainedModel train_hmm(const Training& training);

}  // namespace earsim::host
