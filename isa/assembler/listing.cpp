#include <fmt/core.h>

#include <filesystem>
#include <map>

#include "isa/assembler/disassembler.hpp"
#include "isa/assembler/image_view.hpp"
#include "isa/assembler/layout.hpp"
#include "isa/text/text_file.hpp"

namespace earsim {
namespace assembly {
namespace {

class Listing {
 public:
  Listing(const Image& image, const SourceReader& read, const ListingMargin& margin)
      : image_(image), view_(image), read_(read), margin_(margin) {}

  std::string text() {
    write_program();
    for (const Chain& chain : image_.chains) write_chain(chain);
    write_data();
    const MemoryWords& used = image_.used;
    return text_ + fmt::format("\nWords used: program {}, X {}, Y {}, shared {}\n", used.program,
                               used.x, used.y, used.shared);
  }

 private:
  static std::string short_place(const Place& place) {
    return Place{std::filesystem::path(place.source).filename().string(), place.line}.text();
  }

  std::string comment_at(const Place& place) {
    const auto [file, added] = comments_.try_emplace(place.source);
    if (added && read_) {
      const std::string source = read_(place.source).value_or("");
      for (const std::string_view line : split_lines(source)) {
        const std::size_t start = line.find(';');
        file->second.emplace_back(start == std::string_view::npos ? "" : line.substr(start));
      }
    }
    return place.line > 0 && place.line <= std::ssize(file->second) ? file->second[place.line - 1]
                                                                    : "";
  }

  void write_row(const std::string& row) {
    text_ += row.substr(0, row.find_last_not_of(' ') + 1) + '\n';
  }

  void write_statement(Space space, Address address, const ImageView::Entry& entry,
                       const std::string& word, const std::string& statement) {
    for (const Mark* mark : entry.marks) {
      write_row(fmt::format("{:{}}{:22}  {}", "", margin_.heading.size() + 16,
                            short_place(mark->place), view_.mark_text(*mark)));
    }
    std::string place;
    std::string remark;
    if (const SourceLine* line = entry.line) {
      place = short_place(line->place);
      remark = comment_at(line->place);
      if (!line->expanded_from.empty()) {
        remark += fmt::format("{}(from {})", remark.empty() ? "; " : " ",
                              short_place(line->expanded_from.back()));
      }
    }
    write_row(
        (margin_.text_at ? margin_.text_at(space, address) : "") +
        fmt::format("{:04X}  {:8}  {:22}  {:36} {}", address, word, place, statement, remark));
  }

  void write_program() {
    write_row(margin_.heading + "Program");
    for (const auto& [address, entry] : view_.entries(Space::kP)) {
      for (const ImageView::Label& label : entry.labels) {
        write_row(std::string(margin_.heading.size(), ' ') + label.name + ':');
      }
      if (!entry.word) continue;
      const std::string instruction = view_.instruction_text(address);
      write_statement(Space::kP, address, entry, fmt::format("{:08X}", *entry.word),
                      instruction.empty() ? ".word" : instruction);
    }
  }

  void write_chain(const Chain& chain) {
    text_ += fmt::format("\nChain {}\n", chain.name);
    for (const ChainStep& step : chain.steps) {
      write_statement(Space::kX, step.address, view_.entries(Space::kX).at(step.address), "",
                      fmt::format("{}: {}", step.name, view_.step_text(step.address)));
    }
  }

  void write_data() {
    text_ += "\nData\nsection  address  words  format  label\n";
    for (const Space space : {Space::kX, Space::kY}) {
      for (const auto& [address, entry] : view_.entries(space)) {
        for (const auto& [name, symbol] : entry.labels) {
          const auto& bits = symbol->fraction_bits;
          write_row(fmt::format("{:7}  {:7}  {:5}  {:6}  {:28}  {}",
                                kSectionNames[static_cast<int>(section_at(space, address))],
                                fmt::format("{:04X}", address), symbol->words,
                                bits ? fmt::format("Q{}", *bits) : "", name,
                                short_place(symbol->place)));
        }
      }
    }
  }

  const Image& image_;
  ImageView view_;
  const SourceReader& read_;
  const ListingMargin& margin_;
  std::map<std::string, std::vector<std::string>> comments_;  ///< by file and line
  std::string text_;
};

}  // namespace
}  // namespace assembly

std::string listing(const Image& image, const SourceReader& read, const ListingMargin& margin) {
  return assembly::Listing(image, read, margin).text();
}

}  // namespace earsim
