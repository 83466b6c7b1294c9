// The front end, in the two arithmetics.
#pragma once

#include <memory>

#include "firmware/host/mfcc/front_end.hpp"
#include "firmware/host/mfcc/tables.hpp"
#include "firmware/host/model_kind.hpp"

namespace earsim::host {

/// The values after each stage, named as the firmware's probes are.
struct MfccStages {
  /// Empty, with room for the frames of that many samples.
  MfccStages(const FrontEnd& front_end, std::size_t samples)
      : log_mel{"log_mel", static_cast<std::size_t>(front_end.mel_channels)},
        cepstra{"cepstra", static_cast<std::size_t>(front_end.statics())},
        features{"features", static_cast<std::size_t>(front_end.features())} {
    for (ProbeValues* probe : {&log_mel, &cepstra, &features}) {
      probe->values.reserve((samples / front_end.hop + 1) * probe->width);
    }
  }

  ProbeValues log_mel;   ///< log2 of each channel, on HTK's scale and floored as there
  ProbeValues cepstra;   ///< before the lifter
  ProbeValues features;  ///< in HTK's order and units
};

/// Takes a recording in pieces, as a ReferenceStream does. Until the last piece, the features are
/// the delta window behind the other stages.
class MfccStream {
 public:
  virtual ~MfccStream() = default;
  virtual MfccStages hear(Samples samples, Piece piece) = 0;
};

std::unique_ptr<MfccStream> floating_mfcc_stream(const FrontEnd& front_end);
/// Bit for bit what the routines in firmware/lib/mfcc compute.
std::unique_ptr<MfccStream> fixed_mfcc_stream(const MfccTables& tables);

/// Of a whole recording.
inline MfccStages floating_mfcc(Samples samples, const FrontEnd& front_end) {
  return floating_mfcc_stream(front_end)->hear(samples, Piece::kLast);
}

inline MfccStages fixed_mfcc(Samples samples, const MfccTables& tables) {
  return fixed_mfcc_stream(tables)->hear(samples, Piece::kLast);
}

}  // namespace earsim::host
