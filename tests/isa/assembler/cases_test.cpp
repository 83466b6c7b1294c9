// Runs the files in cases/. A line ";;; TITLE" starts a program, whose comments say what to expect:
//
//   ; expect x:3 1 -2         words of X memory (or y, or p) from address 3; "?" is undefined
//   ; expect code:3 ret       the instruction at address 3, disassembled
//   ; error at `TEXT`: CAUSE  a refusal on this line, at the first TEXT, that contains CAUSE
#include <fmt/core.h>

#include <sstream>

#include "isa/assembler/assembler.hpp"
#include "isa/assembler/disassembler.hpp"
#include "isa/assembler/image_file.hpp"
#include "isa/text/text_file.hpp"
#include "support/catch.hpp"
#include "support/files.hpp"
#include "support/loaded_words.hpp"

namespace earsim::test {
namespace {

AssemblyInput case_input() {
  return {.capacity = {.x = 100, .y = 100, .shared = 1000, .program = 2000},
          .constants = {{"TAPS", std::int64_t{4}}, {"GAIN", 0.25}},
          .tables = {{"means", {{10, -20, 30}, 15}}, {"counts", {{1, 2}}}}};
}

void check_expectation(const Image& image, const std::string& expectation) {
  INFO("expect " << expectation);
  std::istringstream in(expectation);
  std::string where;
  Address address = 0;
  std::getline(in, where, ':') >> address >> std::ws;
  const LoadedWords words = loaded_words(image);
  if (where == "code") {
    std::string text;
    std::getline(in, text);
    CHECK(disassemble_instruction(words.at({Space::kP, address}), address) == text);
    return;
  }
  const Space space = where == "x" ? Space::kX : where == "y" ? Space::kY : Space::kP;
  for (std::string expected; in >> expected; ++address) {
    const auto word = words.find({space, address});
    CHECK((word == words.end()  ? "?"
           : space == Space::kP ? std::to_string(word->second)
                                : std::to_string(wrap_word(word->second))) == expected);
  }
}

void check_refusal(const std::string& source, std::string_view line, int number) {
  const std::size_t open = line.find("; error at `") + 12;
  const std::size_t close = line.find("`: ", open);
  const std::size_t column = line.find(line.substr(open, close - open)) + 1;
  CHECK_THROWS_WITH(assemble_text(source, case_input()),
                    ContainsText(fmt::format("text.asm:{}:{}: error: ", number, column)) &&
                        ContainsText(std::string(line.substr(close + 3))));
}

void run_case(const std::string& source) {
  INFO(source);
  std::vector<std::string> expectations;
  int number = 0;
  for (const std::string_view line : split_lines(source)) {
    ++number;
    if (line.contains("; error at `")) return check_refusal(source, line, number);
    const std::size_t start = line.find("; expect ");
    if (start != std::string::npos) expectations.emplace_back(line.substr(start + 9));
  }
  REQUIRE(!expectations.empty());
  const Image image = assemble_text(source, case_input());
  for (const std::string& expectation : expectations) check_expectation(image, expectation);
  CHECK(loaded_words(assemble_text(disassemble(image))) == loaded_words(image));
  const std::string file = write_image(image);
  CHECK(write_image(read_image(file, "case.image")) == file);
}

}  // namespace

TEST_CASE("each source in cases/ gives what its comments expect", "[assembler]") {
  const std::string folder = project_path("tests/isa/assembler/cases/");
  const std::vector<std::string> files = list_folder(folder);
  REQUIRE(!files.empty());
  for (const std::string& file : files) {
    const std::string text = read_text_file(folder + file);
    for (std::size_t start = text.find(";;; "); start != std::string::npos;) {
      const std::size_t next = text.find(";;; ", start + 1);
      INFO(file);
      CHECK_NOTHROW(run_case(text.substr(start, next - start)));
      start = next;
    }
  }
}

}  // namespace earsim::test
