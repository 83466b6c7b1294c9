// Text as users' editors save it.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace earsim {

/// `bytes` without a UTF-8 byte order mark, and with every line ending as "\n". Throws InputError,
/// naming `source`, if they hold a zero byte, as binary files and UTF-16 do.
std::string clean_text(std::string bytes, const std::string& source);

/// The lines of clean text, without their ends. Line N of the file is element N - 1.
std::vector<std::string_view> split_lines(std::string_view text);

}  // namespace earsim
