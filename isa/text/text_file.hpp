// Text as users' editors save it.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace earsim {

/// `bytes` through as_utf8(), and with every line ending as "\n". Throws InputError, naming
/// `source`, if they then hold a zero byte, as binary files do.
std::string clean_text(std::string bytes, const std::string& source);

/// The lines of clean text, without their ends. Line N of the file is element N - 1.
std::vector<std::string_view> split_lines(std::string_view text);

}  // namespace earsim
