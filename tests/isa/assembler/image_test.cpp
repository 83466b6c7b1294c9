// What an image tells tools, and how it is written, read and shown.
#include <algorithm>
#include <random>

#include "isa/assembler/assembler.hpp"
#include "isa/assembler/disassembler.hpp"
#include "isa/assembler/image_file.hpp"
#include "isa/hear/chain.hpp"
#include "support/catch.hpp"
#include "support/files.hpp"
#include "support/loaded_words.hpp"

namespace earsim::test {
namespace {

std::optional<std::string> read_sample(const std::string& name) {
  return read_source_file(project_path("tests/isa/assembler/" + name));
}

Image sample_image() { return assemble({.sources = {"sample.asm"}, .read = read_sample}); }

std::string replaced(std::string text, std::string_view from, std::string_view to) {
  return text.replace(text.find(from), from.size(), to);
}

}  // namespace

TEST_CASE("symbols have a space, an extent and a format", "[assembler]") {
  const Image image = sample_image();
  const auto symbol = [&](const char* name) {
    const auto found = std::ranges::find(image.symbols, name, &Symbol::name);
    REQUIRE(found != image.symbols.end());
    return std::tuple(found->space, found->address, found->words,
                      found->fraction_bits.value_or(-1));
  };
  CHECK(symbol("gains") == std::tuple(Space::kY, 0U, 2U, 23));
  CHECK(symbol("class") == std::tuple(Space::kX, 0U, 1U, -1));
  CHECK(symbol("frame") == std::tuple(Space::kX, 0x4000U, 16U, 23));
  CHECK(symbol("bins") == std::tuple(Space::kX, 0x4020U, 18U, 15));
  CHECK(symbol("main") == std::tuple(Space::kP, 17U, 3U, -1));
  CHECK(std::get<1>(symbol("main@end")) == 19);
  CHECK(image.used.program == 21);
  CHECK(image.used.shared == 16 + 18 + std::get<2>(symbol("spectrum")));
}

TEST_CASE("every instruction has its row of the profile, and its source", "[assembler]") {
  const Image image = sample_image();
  std::string rows;
  for (const Function& function : image.functions) {
    rows += function.name + ':' + std::to_string(function.begin) + '-' +
            std::to_string(function.end) + ' ';
  }
  CHECK(rows == "main:0-1 interrupts:3-4 main:17-18 sums:18-19 main:19-20 interrupts:20-21 ");
  const auto line = std::ranges::find(image.lines, 18U, &SourceLine::address);
  REQUIRE(line != image.lines.end());
  CHECK(line->place.text() == "sample.asm:23:9");
  CHECK(line->expanded_from == std::vector<Place>{{"sample.asm", 29, 9}});
}

TEST_CASE("marks belong to the next instruction or step", "[assembler]") {
  const Image image = sample_image();
  using Kind = Mark::Kind;
  std::vector<std::pair<Kind, Address>> found;
  found.reserve(image.marks.size());
  for (const Mark& mark : image.marks) found.emplace_back(mark.kind, mark.address);
  REQUIRE(found == decltype(found){{Kind::kSaturates, 0x4032},
                                   {Kind::kLoopBound, 17},
                                   {Kind::kSaturates, 18},
                                   {Kind::kProbe, 19},
                                   {Kind::kDecision, 19},
                                   {Kind::kFrameDone, 19}});
  CHECK(image.marks[1].bound == 2);
  const Mark& probe = image.marks[3];
  CHECK(std::tie(probe.name, probe.data_address, probe.words, probe.fraction_bits) ==
        std::tuple("levels", 0x4022U, 16U, 15));
}

TEST_CASE("a chain lies in shared memory as HEAR reads it", "[assembler]") {
  const Image image = sample_image();
  const Chain& chain = image.chains.at(0);
  REQUIRE(chain.steps.size() == 2);
  CHECK(chain.steps[0].name == "first");
  CHECK(chain.steps[1].name == "magnitude");
  const Segment& segment = image.segments.back();
  REQUIRE(segment.address == chain.address);
  const std::vector<Word24> words(segment.words.begin(), segment.words.end());
  const hear::Step step =
      hear::decode(std::span(words).subspan(chain.steps[1].address - chain.address));
  CHECK(step.function == hear::find_function("magnitude"));
  CHECK(step.fields[hear::kInput] == 0x4020);
  CHECK(step.fields[hear::kCount] == 8);
  CHECK(hear::decode(std::span(words).last(1)).interrupt == 1);
}

TEST_CASE("the sample of format 1 is read, and written the same", "[assembler]") {
  const std::string text = read_sample("sample.image").value_or("");
  CHECK(write_image(read_image(text, "sample.image")) == text);
  CHECK_THAT(disassemble(read_image(text, "sample.image")),
             ContainsText("mac a0, x0, y0 || ld y0, y:[r4]+\nmain.end:\n"));
}

TEST_CASE("names in an image may hold any text", "[assembler]") {
  Image image;
  image.lines.push_back({.place = {"a \"b\"\\\n\xC3\xA9.asm", 1, 2}});
  CHECK(read_image(write_image(image), "").lines.at(0).place == image.lines[0].place);
}

TEST_CASE("no name in an image changes the words of its disassembly", "[assembler]") {
  Image image = sample_image();
  for (Mark& mark : image.marks) mark.name = "a\nnop ;";
  for (Symbol& symbol : image.symbols) symbol.name = std::string(300, 'a');
  CHECK(loaded_words(assemble_text(disassemble(image))) == loaded_words(image));
}

TEST_CASE("a damaged image is refused", "[assembler]") {
  const std::string text = write_image(sample_image());
  const auto read = [](const std::string& damaged) { return read_image(damaged, "a.image"); };
  CHECK_THROWS_WITH(read("nop\n"), ContainsText("a.image: error: this is no image"));
  CHECK_THROWS_WITH(read(replaced(text, "image 1", "image 2")), ContainsText("has format 2"));
  CHECK_THROWS_WITH(read(replaced(text, "used 1", "used 99999")), ContainsText("a.image:2: error"));
  CHECK_THROWS_WITH(read(replaced(text, " y 0 2\n", " y 16383 2\n")), ContainsText("from 0 to 1"));
  CHECK_THROWS_WITH(read(replaced(text, " y 0 2\n", " x 0 2\n")), ContainsText("overlap"));
  CHECK_THROWS_WITH(read(text + "more"), ContainsText("after 'end'"));
  for (std::size_t length = 0; length + 1 < text.size(); length += 7) {
    CHECK_THROWS_AS(read(text.substr(0, length)), InputError);
  }
}

TEST_CASE("the disassembly of random words assembles to the same words", "[assembler]") {
  std::mt19937 random(1);
  Image image;
  std::vector<std::uint32_t>& words = image.segments.emplace_back().words;
  // Every other word is sparse, since most whole-word operations leave bits at zero.
  for (int i = 0; i < 4000; ++i) words.push_back(i % 2 == 0 ? random() : random() & 0x3FC0003F);
  const std::string text = disassemble(image);
  CHECK(loaded_words(assemble_text(text)) == loaded_words(image));
  CHECK_THAT(text, ContainsText("\n        loop ") && ContainsText("\n        mac "));
}

TEST_CASE("the listing shows words, places, comments, marks, chains and data", "[assembler]") {
  const std::string text = listing(sample_image(), read_sample);
  for (const char* expected :
       {"main:\n", "sample.asm:28           loop r0, main.end\n", "; one term (from sample.asm:29)",
        ".probe levels, 0x4022, 16, 15", "first: fft input=frame, output=bins, size=16",
        "shared   4020        18  Q15     bins", "Words used: program 21, X 1, Y 2"}) {
    CHECK_THAT(text, ContainsText(expected));
  }
}

}  // namespace earsim::test
