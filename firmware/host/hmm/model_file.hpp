// An MMF together with the settings that HTK keeps elsewhere.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "firmware/host/htk/hmm_set.hpp"
#include "firmware/host/mfcc/front_end.hpp"

namespace earsim::host {

struct HmmModelFile {
  HmmSet set;
  FrontEnd front_end;
  std::optional<double> penalty;
  std::vector<std::string> training_hashes;
};

/// The front end comes from the file if earsim wrote it, and otherwise from `htk_config`. Throws
/// InputError if neither states it, or if they, or the models, disagree.
HmmModelFile read_hmm_model(const File& model, const std::optional<File>& htk_config);

/// A text MMF with the settings in its <HMMSETID>. Of `model.set`, only the models are used.
std::string write_hmm_model(const HmmModelFile& model);

}  // namespace earsim::host
