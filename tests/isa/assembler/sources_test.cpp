// Files, includes, limits and hostile text.
#include <map>
#include <random>

#include "isa/assembler/assembler.hpp"
#include "isa/assembler/image_file.hpp"
#include "support/catch.hpp"
#include "support/files.hpp"

namespace earsim::test {
namespace {

AssemblyInput with_files(const std::map<std::string, std::string>& files) {
  return {.sources = {"app/main.asm"},
          .include_folders = {"common"},
          .read = [files](const std::string& path) {
            return files.contains(path) ? std::optional(files.at(path)) : std::nullopt;
          }};
}

}  // namespace

TEST_CASE("an include is sought beside its includer first, and is read once", "[assembler]") {
  const Image image = assemble(with_files({
      {"app/main.asm",
       ".section x\n.include \"a.asm\"\n.include \"lib/b.asm\"\n.include \"./a.asm\"\n.word 4"},
      {"app/a.asm", ".word 1\n.include \"main.asm\""},
      {"common/a.asm", ".word -1"},
      {"common/lib/b.asm", ".word 2\n.include \"c.asm\"\n.section y"},
      {"common/lib/c.asm", ".word 3\n.include \"../lib/b.asm\""},
  }));
  REQUIRE(image.segments.size() == 1);
  CHECK(image.segments[0].words == std::vector<std::uint32_t>{1, 2, 3, 4});
}

TEST_CASE("a missing file is named, with where it was sought", "[assembler]") {
  CHECK_THROWS_WITH(assemble(with_files({})), "app/main.asm: error: there is no such file");
  CHECK_THROWS_WITH(assemble(with_files({{"app/main.asm", ".include \"gone.asm\""}})),
                    "app/main.asm:1:10: error: there is no file 'gone.asm' in 'app', 'common'");
}

TEST_CASE("source gives the same image however an editor saved it", "[assembler]") {
  CHECK(write_image(assemble_text("\xEF\xBB\xBFtop:\tnop ; caf\xE9\r\n\r\n\tjmp\ttop")) ==
        write_image(assemble_text("top: nop\n\n jmp top\n")));
  CHECK_THROWS_WITH(assemble_text(std::string("n\0o\0p\0", 6)), ContainsText("UTF-16"));
}

TEST_CASE("a deep expression and a doubling argument are refused", "[assembler]") {
  CHECK_THROWS_WITH(assemble_text("A = " + std::string(100'000, '(')), ContainsText("200 deep"));
  CHECK_THROWS_WITH(assemble_text(".macro grow v\ngrow v + v\n.endmacro\ngrow 1"),
                    ContainsText("tokens"));
}

TEST_CASE("a short source cannot have something long read or copied without end", "[assembler]") {
  std::string sum = "1";
  std::string folders;
  for (int i = 0; i < 1000; ++i) {
    sum += "+1";
    folders += "./";
  }
  const auto often = [](const std::string& line) {
    return "\n.repeat 100000\n" + line + "\n.endrepeat\n";
  };
  const std::string source = GENERATE_REF(
      "A = later + " + sum + often(".assert A"), ".macro m a=" + sum + "\n.endmacro" + often("m"),
      often(".include \"" + folders + "text.asm\""),
      ".macro m depth\n.if depth\nm {depth - 1}\n.else" + often("nop") + ".endif\n.endmacro\nm 90");
  CHECK_THROWS_WITH(assemble_text(source), ContainsText("more than 4000000 tokens"));
}

TEST_CASE("a local name cannot be sought through deep blocks without end", "[assembler]") {
  std::string source = ".repeat 100000\n.assert @far\n.endrepeat\n";
  for (int depth = 0; depth < 150; ++depth) source.insert(0, ".repeat 1\n").append(".endrepeat\n");
  CHECK_THROWS_WITH(assemble_text("@far = 1\n" + source), ContainsText("define '@far' nearer"));
}

TEST_CASE("names and lists of parameters have their limits", "[assembler]") {
  CHECK(assemble_text(std::string(255, 'a') + ": nop").symbols.size() == 1);
  CHECK_THROWS_WITH(assemble_text(std::string(256, 'a') + ": nop"), ContainsText("at most 255"));
  std::string header = ".macro m first";
  for (int i = 0; i < 100; ++i) header += ", other" + std::to_string(i);
  CHECK_THROWS_WITH(assemble_text(header + "\n.endmacro"), ContainsText("at most 100 parameters"));
}

TEST_CASE("a source with nothing to load is refused", "[assembler]") {
  CHECK_THROWS_WITH(assemble_text(GENERATE("", "; to do\n", "TAPS = 4")),
                    "text.asm: error: the source holds no instruction and no data");
}

TEST_CASE("scrambled source is refused, or gives an image that can be read back", "[assembler]") {
  const std::string folder = project_path("tests/isa/assembler/");
  const std::string source = read_text_file(folder + "sample.asm");
  constexpr std::string_view kInserted = "{}()[],:#@|=\"\n.-09 ";
  std::mt19937 random(2);
  int accepted = 0;
  for (int trial = 0; trial < 2000; ++trial) {
    std::string text = source;
    text.insert(random() % text.size(), 1, kInserted[random() % kInserted.size()]);
    text.erase(random() % text.size(), random() % 8);
    std::string file;
    try {
      file = write_image(assemble_text(text));
    } catch (const InputError&) {
      continue;
    }
    INFO(text);
    REQUIRE(write_image(read_image(file, "")) == file);
    ++accepted;
  }
  CHECK(accepted > 50);
}

}  // namespace earsim::test
