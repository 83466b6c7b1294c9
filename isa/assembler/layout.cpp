#include "isa/assembler/layout.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "isa/assembler/limits.hpp"

namespace earsim::assembly {
namespace {

/// A local label is known to tools as "owner@name".
std::string symbol_name(const Token& name) {
  if (name.text[0] != '@') return std::string(name.text);
  const Scope* owner = name.location.scope;
  while (owner->kind == Scope::Kind::kRepeat) owner = owner->parent();
  return std::string(owner->name) + std::string(name.text);
}

[[noreturn]] void refuse_size(std::string_view memory, std::int64_t needed, Address capacity,
                              const Location& location) {
  fail(location, fmt::format("{} memory is full from here on: the firmware needs {} words, and "
                             "there are {}",
                             memory, needed, capacity));
}

}  // namespace

Section section_at(Space space, Address address) {
  if (space == Space::kX) return address >= kSharedBase ? Section::kShared : Section::kX;
  return space == Space::kY ? Section::kY : Section::kProgram;
}

Layout::Layout(const MemoryWords& capacity, Names& names, Image& image)
    : names_(names),
      image_(image),
      memories_{{{"program", Space::kP, 0, capacity.program, &MemoryWords::program},
                 {"X", Space::kX, 0, capacity.x, &MemoryWords::x},
                 {"Y", Space::kY, 0, capacity.y, &MemoryWords::y},
                 {"shared", Space::kX, kSharedBase, capacity.shared, &MemoryWords::shared}}} {}

void Layout::select(Section section) {
  if (section != section_) end_label();
  section_ = section;
}

Address Layout::end_of(Section section) const {
  const Memory& memory = memories_[static_cast<int>(section)];
  return memory.base + static_cast<Address>(memory.words.size());
}

void Layout::grow(std::int64_t count, const Location& location) {
  Memory& memory = current();
  const std::int64_t needed = std::ssize(memory.words) + count;
  if (needed > memory.capacity && !memory.outgrown_at) memory.outgrown_at = location;
  if (needed > kMaxSectionWords) {
    refuse_size(memory.name, needed, memory.capacity, memory.outgrown_at.value_or(location));
  }
  memory.words.resize(needed);
}

Address Layout::reserve(std::int64_t count, const Location& location) {
  const Address first = here();
  grow(count, location);
  image_.used.*current().used += static_cast<Address>(count);
  return first;
}

void Layout::skip_to(std::int64_t address, const Location& location) {
  end_label();
  grow(address - here(), location);
}

void Layout::write(Section section, Address address, std::uint32_t word) {
  Memory& memory = memories_[static_cast<int>(section)];
  memory.words[address - memory.base] = memory.space == Space::kP ? word : word & kWordMask;
}

Definition& Layout::label(const Token& name) {
  if (!open_labels_.empty() && image_.symbols.back().address != here()) end_label();
  Definition& definition = names_.define(name, Definition::Kind::kLabel);
  definition.value =
      Value{.integer = here(), .space = space(), .symbol = static_cast<int>(image_.symbols.size())};
  open_labels_.push_back(&definition);
  formats_differ_ = false;
  current().symbols.push_back(image_.symbols.size());
  image_.symbols.push_back({.name = symbol_name(name),
                            .space = space(),
                            .address = here(),
                            .place = name.location.place()});
  return definition;
}

void Layout::note_format(int fraction_bits) {
  if (open_labels_.empty()) return;
  std::optional<int>& format = image_.symbols.back().fraction_bits;
  formats_differ_ |= format && format != fraction_bits;
  format = formats_differ_ ? std::nullopt : std::optional(fraction_bits);
}

void Layout::end_label() {
  if (open_labels_.empty()) return;
  Symbol& symbol = image_.symbols.back();
  symbol.words = here() - symbol.address;
  for (Definition* label : open_labels_) {
    label->words = symbol.words;
    label->fraction_bits = symbol.fraction_bits;
  }
  open_labels_.clear();
}

const Symbol* Layout::owner_of(Space space, Address address) const {
  const auto& symbols = memories_[static_cast<int>(section_at(space, address))].symbols;
  const auto after = std::ranges::upper_bound(
      symbols, address, {}, [&](std::size_t index) { return image_.symbols[index].address; });
  if (after == symbols.begin()) return nullptr;
  const Symbol& symbol = image_.symbols[*std::prev(after)];
  return address < symbol.address + symbol.words ? &symbol : nullptr;
}

void Layout::check_capacity() const {
  for (const Memory& memory : memories_) {
    if (!memory.outgrown_at) continue;
    refuse_size(memory.name, std::ssize(memory.words), memory.capacity, *memory.outgrown_at);
  }
}

void Layout::finish() {
  for (const Memory& memory : memories_) {
    bool in_segment = false;
    Address address = memory.base;
    for (const std::optional<std::uint32_t>& word : memory.words) {
      if (word && !in_segment) image_.segments.push_back({memory.space, address});
      if (word) image_.segments.back().words.push_back(*word);
      in_segment = word.has_value();
      ++address;
    }
  }
}

}  // namespace earsim::assembly
