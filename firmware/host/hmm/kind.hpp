#pragma once

#include "firmware/host/model_kind.hpp"

namespace earsim::host {

/// MFCC features and a loop of Gaussian HMMs, one for each class, in HTK's master macro files.
ModelKind hmm_kind();

}  // namespace earsim::host
