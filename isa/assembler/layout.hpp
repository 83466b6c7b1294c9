// The four sections: where the next word goes, what has been put there, and which label owns it.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "isa/assembler/image.hpp"
#include "isa/assembler/names.hpp"

namespace earsim::assembly {

enum class Section : std::uint8_t { kProgram, kX, kY, kShared };
inline constexpr std::array<std::string_view, 4> kSectionNames = {"program", "x", "y", "shared"};

Section section_at(Space space, Address address);

class Layout {
 public:
  Layout(const MemoryWords& capacity, Names& names, Image& image);

  Section section() const { return section_; }
  void select(Section section);
  Space space() const { return current().space; }
  Address here() const { return end_of(section_); }
  Address end_of(Section section) const;

  /// Takes the next `count` words, and returns the address of the first.
  Address reserve(std::int64_t count, const Location& location);
  void skip_to(std::int64_t address, const Location& location);
  /// Gives a reserved word its value.
  void write(Section section, Address address, std::uint32_t word);

  /// Names the next word. The label owns what is reserved until end_label() or the next label.
  Definition& label(const Token& name);
  void note_format(int fraction_bits);
  void end_label();
  /// The data label whose words hold `address`, or null.
  const Symbol* owner_of(Space space, Address address) const;

  /// Refuses a section that has outgrown its memory.
  void check_capacity() const;
  /// Puts the segments, and the words used, into the image.
  void finish();

 private:
  struct Memory {
    std::string_view name;
    Space space;
    Address base;
    Address capacity;
    Address MemoryWords::* used;
    std::vector<std::optional<std::uint32_t>> words;
    std::optional<Location> outgrown_at;
    std::vector<std::size_t>
        symbols;  ///< indices into the image's, in the order of their addresses
  };

  Memory& current() { return memories_[static_cast<int>(section_)]; }
  const Memory& current() const { return memories_[static_cast<int>(section_)]; }
  void grow(std::int64_t count, const Location& location);

  Names& names_;
  Image& image_;
  std::array<Memory, kSectionNames.size()> memories_;
  Section section_ = Section::kProgram;
  /// Labels at one address; the last is the image's last symbol.
  std::vector<Definition*> open_labels_;
  bool formats_differ_ = false;
};

}  // namespace earsim::assembly
