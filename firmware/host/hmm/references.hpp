// The front end and the decoder together: the probes `log_mel`, `cepstra`, `features` and
// `likelihoods`, and the decisions.
#pragma once

#include <memory>

#include "firmware/host/hmm/tables.hpp"
#include "firmware/host/mfcc/tables.hpp"

namespace earsim::host {

std::unique_ptr<ReferenceStream> fixed_hmm_reference(const MfccTables& front_end, HmmTables tables,
                                                     double penalty);
std::unique_ptr<ReferenceStream> floating_hmm_reference(const FrontEnd& front_end,
                                                        const HmmSet& set, double penalty);

}  // namespace earsim::host
