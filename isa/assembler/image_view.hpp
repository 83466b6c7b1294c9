// An image by address, for the listing and the disassembler.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "isa/assembler/image.hpp"

namespace earsim::assembly {

class ImageView {
 public:
  struct Label {
    std::string name;  ///< unique, and fit for source
    const Symbol* symbol;
  };

  /// All that the image has at one address.
  struct Entry {
    std::optional<std::uint32_t> word;
    std::vector<Label> labels;
    std::vector<const Mark*> marks;
    const SourceLine* line = nullptr;
    const ChainStep* step = nullptr;
  };

  explicit ImageView(const Image& image);

  const std::map<Address, Entry>& entries(Space space) const {
    return entries_[static_cast<int>(space)];
  }

  /// The instruction, with labels for the places that it jumps to; empty if the word is none.
  std::string instruction_text(Address address) const;
  /// The step of a chain that starts at this address of X space, as source.
  std::string step_text(Address address) const;
  std::string mark_text(const Mark& mark) const;

 private:
  Entry& at(Space space, Address address) { return entries_[static_cast<int>(space)][address]; }
  const Entry* find(Space space, Address address) const;
  void add_labels(const Image& image);
  std::string address_text(Space space, Address address) const;

  std::array<std::map<Address, Entry>, 3> entries_;
};

}  // namespace earsim::assembly
