// Names as HTK spells them in models and labels: in quotes or not, where a backslash takes the next
// character as it is, or three octal digits as a byte.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace earsim {

/// Removes the name at the start of `text`. Without quotes it runs up to any of `ends`. Nothing if
/// its quote is never closed.
std::optional<std::string> take_htk_string(std::string_view& text, std::string_view ends);

/// In double quotes.
std::string htk_string(std::string_view name);

}  // namespace earsim
