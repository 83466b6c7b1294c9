// Images as files: text, with one record a line. docs/assembler.md describes the format.
#pragma once

#include <string>
#include <string_view>

#include "isa/assembler/image.hpp"

namespace earsim {

std::string write_image(const Image& image);

/// Whether `text` starts as an image does, in any version of the format.
bool is_image(std::string_view text);

/// Throws InputError, naming `source`, unless `text` is a whole image whose every address lies in
/// the memory map.
Image read_image(const std::string& text, const std::string& source);

}  // namespace earsim
