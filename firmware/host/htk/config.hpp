// HTK configuration files, as HCopy reads them.
#pragma once

#include <string_view>

#include "firmware/host/mfcc/front_end.hpp"

namespace earsim::host {

/// The front end that the file states, with HTK's defaults for what it leaves out. Throws
/// InputError, naming the setting, for a front end that the firmware does not compute.
FrontEnd read_htk_config(const File& file);

struct MfccKind {
  bool deltas = false;
  bool c0 = false;
  bool operator==(const MfccKind&) const = default;
};

/// Takes apart a parameter kind such as "MFCC_0_D". Throws InputError for those that we lack.
MfccKind parse_parameter_kind(std::string_view text, const Place& place);

}  // namespace earsim::host
