// The front end run on a whole recording, in the two arithmetics.
#pragma once

#include "firmware/host/mfcc/front_end.hpp"
#include "firmware/host/mfcc/tables.hpp"
#include "firmware/host/model_kind.hpp"

namespace earsim::host {

/// The values after each stage, named as the firmware's probes are.
struct MfccStages {
  explicit MfccStages(const FrontEnd& front_end)
      : log_mel{"log_mel", static_cast<std::size_t>(front_end.mel_channels)},
        cepstra{"cepstra", static_cast<std::size_t>(front_end.statics())},
        features{"features", static_cast<std::size_t>(front_end.features())} {}

  ProbeValues log_mel;   ///< log2 of each channel, on HTK's scale and floored as there
  ProbeValues cepstra;   ///< before the lifter
  ProbeValues features;  ///< in HTK's order and units
};

MfccStages floating_mfcc(Samples samples, const FrontEnd& front_end);
/// Bit for bit what the routines in firmware/lib/mfcc compute.
MfccStages fixed_mfcc(Samples samples, const MfccTables& tables);

}  // namespace earsim::host
