#include "support/catch.hpp"
#include "support/files.hpp"

namespace earsim::test {

TEST_CASE("asm writes an image and a listing, and disasm reads the image", "[assembler][cli]") {
  const TemporaryFolder folder;
  const std::string source = folder.write("my filter.asm", "top: mov r0, #5 ; five\r\njmp top");
  const std::string image = folder.path("a.image");
  const ProcessResult assembled = run_earsim({"asm", source, "-o", image, "--listing", "-"});
  CHECK(assembled.status == 0);
  CHECK_THAT(assembled.output, ContainsText("my filter.asm:1") && ContainsText("; five"));
  CHECK(run_earsim({"disasm", image}).output ==
        "        .section program\ntop:\n        mov r0, #5\n        jmp top\n");
}

TEST_CASE("asm gives a firmware its parameters", "[assembler][cli]") {
  const TemporaryFolder folder;
  folder.write("firmware.yaml",
               "format: 1\nsources: [main.asm]\nsample_rate: 16 kHz\nparameters:\n"
               "  taps: {type: integer, default: 4, min: 1, max: 64, description: Taps}\n");
  folder.write("main.asm", "mov r0, #TAPS + SAMPLE_RATE\n");
  CHECK_THAT(run_earsim({"disasm", folder.path(), "--set", "firmware.taps=9"}).output,
             ContainsText("mov r0, #16009"));
}

TEST_CASE("asm refuses bad source in one line, and writes nothing", "[assembler][cli]") {
  const TemporaryFolder folder;
  const std::string source = folder.write("bad.asm", "nop\n  mack a0, x0, y0\n");
  const ProcessResult result = run_earsim({"asm", source, "-o", folder.path("a.image")});
  CHECK(result.status == 2);
  CHECK(result.errors ==
        source + ":2:3: error: unknown instruction or macro 'mack'; did you mean 'mac'?\n");
  CHECK_FALSE(is_file(folder.path("a.image")));
}

TEST_CASE("asm does not write over its source", "[assembler][cli]") {
  const TemporaryFolder folder;
  const std::string source = folder.write("good.asm", "nop\n");
  CHECK(run_earsim({"asm", source, "--listing", source}).status == 2);
  CHECK(read_file(source) == "nop\n");
}

}  // namespace earsim::test
