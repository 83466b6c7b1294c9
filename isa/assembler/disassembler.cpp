#include "isa/assembler/disassembler.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "isa/assembler/image_view.hpp"
#include "isa/assembler/instruction.hpp"
#include "isa/assembler/layout.hpp"
#include "isa/assembler/source_file.hpp"
#include "isa/assembler/syntax.hpp"

namespace earsim {
namespace assembly {
namespace {

std::string operand_text(const cfx::Part& part, std::size_t index, const AddressNamer& namer) {
  const cfx::Field& field = part.operation->fields[index];
  const std::int32_t value = part.operands[index];
  const std::vector<cfx::Choice>& choices = field.type->choices;
  if (!choices.empty()) {
    return std::string(std::ranges::find(choices, value, &cfx::Choice::value)->text);
  }
  const std::optional<Space> space = address_space(part, field);
  // A displacement may be an address too, but is more often an offset.
  if (!space || field.type->kind == cfx::OperandType::Kind::kSigned) return std::to_string(value);
  return namer ? namer(*space, value) : fmt::format("0x{:04X}", value);
}

class Disassembler {
 public:
  explicit Disassembler(const Image& image) : view_(image) {
    for (const auto& [address, entry] : view_.entries(Space::kP)) {
      if (entry.word) program_end_ = address + 1;
    }
  }

  std::string text() {
    for (const Space space : {Space::kP, Space::kX, Space::kY}) {
      for (const auto& [address, entry] : view_.entries(space)) {
        if (entry.word || !entry.labels.empty()) write_entry(space, address, entry);
      }
    }
    return text_;
  }

 private:
  /// A name from an image may hold anything, and must not start a line of its own.
  void write_line(std::string statement) {
    std::ranges::replace(statement, '\n', ' ');
    text_ += fmt::format("{:8}{}\n", "", statement);
  }

  void move_to(Space space, Address address) {
    const Section section = section_at(space, address);
    if (section != section_) {
      if (!text_.empty()) text_ += '\n';
      write_line(fmt::format(".section {}", kSectionNames[static_cast<int>(section)]));
      section_ = section;
      next_ = section == Section::kShared ? kSharedBase : 0;
    }
    if (address != next_) write_line(fmt::format(".org 0x{:04X}", address));
    next_ = address;
  }

  void write_entry(Space space, Address address, const ImageView::Entry& entry) {
    move_to(space, address);
    for (const ImageView::Label& label : entry.labels) text_ += label.name + ":\n";
    for (const Mark* mark : entry.marks) write_line("; " + view_.mark_text(*mark));
    if (entry.step != nullptr) write_line("; " + view_.step_text(address));
    if (!entry.word) return;
    ++next_;
    if (space != Space::kP) return write_line(fmt::format(".word {}", wrap_word(*entry.word)));
    const std::string instruction = view_.instruction_text(address);
    if (!instruction.empty() && reassembles(*entry.word, address)) return write_line(instruction);
    write_line(fmt::format(".word 0x{:08X}  ; {}", *entry.word,
                           instruction.empty() ? "no instruction" : instruction));
  }

  /// Not so for the longer of two encodings, nor for a loop that the assembler would refuse.
  bool reassembles(std::uint32_t word, Address address) {
    const SourceFile line("", disassemble_instruction(word, address));
    const auto [again, loop_end, labelled] =
        encode_instruction(line.tokens(line.lines()[0]), address, names_, evaluator_);
    if (again != word || !loop_end) return again == word;
    while (!loop_ends_.empty() && loop_ends_.back() <= address) loop_ends_.pop_back();
    if (*loop_end > (loop_ends_.empty() ? program_end_ : loop_ends_.back())) return false;
    loop_ends_.push_back(*loop_end);
    return true;
  }

  ImageView view_;
  AssemblyInput no_input_;
  Names names_{no_input_};
  Budget budget_;
  Evaluator evaluator_{names_, budget_};
  std::optional<Section> section_;
  Address next_ = 0;
  Address program_end_ = 0;
  std::vector<Address> loop_ends_;
  std::string text_;
};

}  // namespace
}  // namespace assembly

std::string disassemble_instruction(std::uint32_t word, Address address,
                                    const AddressNamer& namer) {
  std::string text;
  for (const cfx::Part& part : cfx::decode(word, address)) {
    if (!text.empty()) text += " || ";
    text += assembly::spell(*part.operation, [&](std::size_t index) {
      return assembly::operand_text(part, index, namer);
    });
  }
  // A negative displacement reads better as "[r0-1]".
  if (const std::size_t at = text.find("+-"); at != std::string::npos) text.erase(at, 1);
  return text;
}

std::string disassemble(const Image& image) { return assembly::Disassembler(image).text(); }

}  // namespace earsim
