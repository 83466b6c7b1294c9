#include "sim/profile/memory_map.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "isa/assembler/layout.hpp"

namespace earsim {

std::vector<MemoryItem> memory_map(const Image& image) {
  std::vector<MemoryItem> items;
  const auto add = [&](Space space, Address address, Address words, const std::string& name) {
    const auto section = static_cast<std::size_t>(assembly::section_at(space, address));
    if (words > 0) items.push_back({assembly::kSectionNames.at(section), address, words, name});
  };
  std::map<Address, std::string> labels;
  for (const Symbol& symbol : image.symbols) {
    if (symbol.space == Space::kP) labels.emplace(symbol.address, symbol.name);
  }
  for (const auto& [row, begin, end] : image.functions) {
    add(Space::kP, begin, end - begin, labels.try_emplace(begin, row).first->second);
  }
  for (const Symbol& symbol : image.symbols) {
    if (symbol.space != Space::kP) add(symbol.space, symbol.address, symbol.words, symbol.name);
  }
  std::ranges::stable_sort(
      items, {}, [](const MemoryItem& item) { return std::pair(item.memory, item.address); });
  return items;
}

}  // namespace earsim
