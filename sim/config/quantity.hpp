// Numbers with units, as people write them: "2.56MHz", "2.56 MHz" and "2560 kHz" are one value.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace earsim {

/// The finite value of `text` in `unit`, which may be empty. The text may leave the unit out, and
/// may give it an SI prefix if it is an SI unit. Nothing if it is no such quantity.
std::optional<double> parse_quantity(std::string_view text, std::string_view unit);

/// Text such as "2.56 MHz". The default number of digits gives back whatever a user typed.
std::string format_quantity(double value, std::string_view unit, int significant_digits = 12);

}  // namespace earsim
