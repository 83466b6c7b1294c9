// Content hashes: XXH3 of 128 bits, as the 32 hexadecimal digits that `xxh128sum` prints.
#pragma once

#include <string>
#include <string_view>

namespace earsim {

std::string content_hash(std::string_view bytes);
/// Of any path that InputFile opens, in constant memory.
std::string file_hash(const std::string& path);
/// Of the running program, built-in files included.
const std::string& build_hash();

}  // namespace earsim
