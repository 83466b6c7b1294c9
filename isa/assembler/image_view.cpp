#include "isa/assembler/image_view.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <utility>

#include "isa/assembler/disassembler.hpp"
#include "isa/assembler/limits.hpp"
#include "isa/assembler/names.hpp"
#include "isa/assembler/syntax.hpp"
#include "isa/hear/chain.hpp"

namespace earsim::assembly {

ImageView::ImageView(const Image& image) {
  for (const Segment& segment : image.segments) {
    Address address = segment.address;
    for (const std::uint32_t word : segment.words) at(segment.space, address++).word = word;
  }
  for (const Mark& mark : image.marks) at(mark.space, mark.address).marks.push_back(&mark);
  for (const SourceLine& line : image.lines) at(line.space, line.address).line = &line;
  for (const Chain& chain : image.chains) {
    for (const ChainStep& step : chain.steps) at(Space::kX, step.address).step = &step;
  }
  add_labels(image);
}

void ImageView::add_labels(const Image& image) {
  const AssemblyInput no_input;
  Names predefined(no_input);
  std::set<std::string> taken;
  for (const Symbol& symbol : image.symbols) {
    constexpr std::size_t kRoomForNumber = 10;
    std::string stem = symbol.name.substr(0, kMaxNameLength - kRoomForNumber);
    std::ranges::replace_if(stem, [](char letter) { return !is_word_letter(letter); }, '.');
    if (stem.empty() || stem[0] == '.' || is_digit(stem[0])) stem.insert(0, "_");
    std::string name = stem;
    // Local labels repeat, once for each expansion.
    for (std::size_t number = taken.size();
         is_operand_word(name) || predefined.find({.text = name}) != nullptr ||
         !taken.insert(name).second;
         ++number) {
      name = fmt::format("{}.{}", stem, number);
    }
    at(symbol.space, symbol.address).labels.push_back({name, &symbol});
  }
}

const ImageView::Entry* ImageView::find(Space space, Address address) const {
  const auto found = entries(space).find(address);
  return found == entries(space).end() ? nullptr : &found->second;
}

std::string ImageView::address_text(Space space, Address address) const {
  const Entry* entry = find(space, address);
  if (entry == nullptr || entry->labels.empty()) return fmt::format("0x{:04X}", address);
  return entry->labels.back().name;
}

std::string ImageView::instruction_text(Address address) const {
  const Entry* entry = find(Space::kP, address);
  if (entry == nullptr || !entry->word) return {};
  return disassemble_instruction(*entry->word, address, [this](Space space, Address target) {
    return address_text(space, target);
  });
}

std::string ImageView::step_text(Address address) const {
  std::vector<Word24> words;
  for (int i = 0; i < hear::kMaxStepWords; ++i) {
    const Entry* entry = find(Space::kX, address + i);
    if (entry == nullptr || !entry->word) break;
    words.push_back(wrap_word(*entry->word));
  }
  const hear::Step step = hear::decode(words);
  if (step.kind != hear::Step::Kind::kFunction) return "no legal step";
  std::string text(step.function->name);
  const char* separator = " ";
  for (const hear::Parameter& parameter : step.function->parameters) {
    const std::int32_t value = step.fields[parameter.field];
    if (value == parameter.fallback) continue;
    const bool is_address = parameter.kind == hear::Parameter::Kind::kAddress;
    text += fmt::format("{}{}={}", std::exchange(separator, ", "), parameter.name,
                        is_address ? address_text(Space::kX, value) : std::to_string(value));
  }
  return text;
}

std::string ImageView::mark_text(const Mark& mark) const {
  const std::string data = address_text(mark.data_space, mark.data_address);
  switch (mark.kind) {
    case Mark::Kind::kProbe:
      return fmt::format(".probe {}, {}, {}, {}", mark.name, data, mark.words, mark.fraction_bits);
    case Mark::Kind::kDecision:
      return fmt::format(".decision {}{}{}", data, mark.name.empty() ? "" : ", ", mark.name);
    case Mark::Kind::kLoopBound:
      return fmt::format(".bound {}", mark.bound);
    case Mark::Kind::kSaturates:
      return ".saturates";
    default:
      return ".frame_done";
  }
}

}  // namespace earsim::assembly
