// What lies where in the chip's memories.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "isa/assembler/image.hpp"

namespace earsim {

struct MemoryItem {
  std::string_view memory;  ///< "program", "x", "y" or "shared"
  Address address = 0;
  Address words = 0;
  std::string name;
};

/// The functions and the labels of data, by memory and address.
std::vector<MemoryItem> memory_map(const Image& image);

}  // namespace earsim
