// The little of Unicode that earsim needs, from ICU. None of it depends on the locale.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace earsim {

/// Text that opens with a byte order mark, as UTF-8 without it. Any other bytes stay as they are.
std::string as_utf8(std::string bytes);

/// In normal form C, so that a name which macOS stores as "e" and an accent equals a typed "é".
std::string composed(std::string_view text);

/// The columns that the text takes on a terminal: none for an accent, two for a wide character.
std::size_t display_width(std::string_view text);

}  // namespace earsim
