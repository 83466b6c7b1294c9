// The readers behind read_expected_values(). Each fills in `frames` and `values`, or throws
// InputError.
#pragma once

#include <string_view>

#include "sim/check/golden/expected.hpp"

namespace earsim::check {

void read_expected_csv(std::string_view text, const std::vector<std::string>& columns,
                       Expectation& expectation);
void read_expected_htk(std::string_view bytes, std::size_t width, Expectation& expectation);

}  // namespace earsim::check
