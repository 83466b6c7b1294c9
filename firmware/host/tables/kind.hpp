#pragma once

#include "firmware/host/model_kind.hpp"

namespace earsim::host {

/// Labels, constants and arrays with Q formats, for any firmware. docs/models.md has the format.
ModelKind tables_kind();

}  // namespace earsim::host
