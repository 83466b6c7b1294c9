#pragma once

#include <string>

namespace earsim {

/// A hash of the names and contents of a corpus's audio.
std::string corpus_hash(const std::string& folder);

}  // namespace earsim
