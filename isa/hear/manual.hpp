#pragma once

#include <string>

namespace earsim::hear {

/// The page docs/hear.md, made from the function table.
std::string manual();

}  // namespace earsim::hear
