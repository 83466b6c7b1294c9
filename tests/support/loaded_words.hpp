#pragma once

#include <map>
#include <utility>

#include "isa/assembler/image.hpp"

namespace earsim::test {

using LoadedWords = std::map<std::pair<Space, Address>, std::uint32_t>;

inline LoadedWords loaded_words(const Image& image) {
  LoadedWords words;
  for (const Segment& segment : image.segments) {
    Address address = segment.address;
    for (const std::uint32_t word : segment.words) words[{segment.space, address++}] = word;
  }
  return words;
}

}  // namespace earsim::test
