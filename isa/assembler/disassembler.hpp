// Images back to text.
#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "isa/assembler/assembler.hpp"

namespace earsim {

/// How to write an address: as a label, say.
using AddressNamer = std::function<std::string(Space space, Address address)>;

/// One instruction as source; empty if the word is none. Addresses are numbers without a `namer`.
std::string disassemble_instruction(std::uint32_t word, Address address,
                                    const AddressNamer& namer = {});

/// Source that assembles to the same words at the same addresses.
std::string disassemble(const Image& image);

/// A column to the left of a listing's instructions and steps, such as their cycles.
struct ListingMargin {
  std::string heading;  ///< as wide as the column
  AddressNamer text_at;
};

/// A page for people: each instruction with its address, word, place in source and comment; then
/// the chains, the data labels and the memory used. `read`, which may be empty, gives the comments.
std::string listing(const Image& image, const SourceReader& read, const ListingMargin& margin = {});

}  // namespace earsim
