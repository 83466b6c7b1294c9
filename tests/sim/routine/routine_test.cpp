#include "support/catch.hpp"
#include "support/files.hpp"

namespace earsim::test {
namespace {

/// `earsim test` of these tests, written from line 3 of the file on.
ProcessResult run_routine_tests(const std::string& tests) {
  const TemporaryFolder folder;
  folder.write("firmware.yaml",
               "format: 1\nsources: [main.asm]\nsample_rate: 16 kHz\nparameters:\n"
               "  step: {type: integer, default: 1, min: 0, max: 9, description: Added}\n");
  folder.write("main.asm", R"(first:  add a0, #STEP
        ret
point:  mov r0, #levels
        ret
sum:    ld x0, y:[r0]+
        ld a0, y:[r0]+
        add a0, x0
        st y:[r0], a0
        ret
spin:   jmp spin
doze:   sleep
stray:  ld x0, x:[0x3FFF]
        ret
launch: mov x0, #paint
        st x:[HEAR_LAUNCH], x0
wait:   ld a0, x:[HEAR_BUSY]
        tst a0
        jne wait
        ret
        .chain paint
        fill output=canvas, count=2, value=7
        .endchain
        .section shared
canvas: .space 2
        .section y
levels: .space 3, q8
)");
  folder.write("a.test.yaml", "format: 1\ntests:\n" + tests);
  return run_earsim({"test", folder.path()});
}

}  // namespace

TEST_CASE("routine tests set registers and memory, call, and compare", "[routine]") {
  const ProcessResult result = run_routine_tests(
      "- {call: first, given: {a0: 0x7FFFFF}, expect: {a0: 0x800004}, max_cycles: 3}\n"
      "- {call: sum, given: {r0: levels, levels: [1.5, 256]}, expect: {levels + 2: 2.5}}\n"
      "- {setup: point, call: sum, given: {levels: [1, 2]}, expect: {a0: 4}, tolerance: 1}\n"
      "- {name: on HEAR, call: launch, expect: {canvas: [7, 7], x0: paint}}\n"
      "set: {firmware.step: 5}\n");
  CHECK(result.status == 0);
  CHECK_THAT(result.output, ContainsText("ok      first (3 cycles)\nok      sum (6 cycles)\n") &&
                                ContainsText("ok      on HEAR") &&
                                ContainsText("4 of 4 tests passed"));
}

TEST_CASE("a routine test fails on a value, a limit, a fault and a hang", "[routine]") {
  const ProcessResult result = run_routine_tests(
      "- {setup: point, call: sum, given: {levels: [1.0, 1.0]}, expect: {levels + 2: 2.5}}\n"
      "- {call: first, max_cycles: 2}\n"
      "- {call: stray, max_cycles: 9}\n"
      "- {call: spin, max_cycles: 9}\n"
      "- {call: doze, max_cycles: 9}\n");
  CHECK(result.status == 1);
  for (const char* expected :
       {"levels[2] is 2, not 2.5 (-128 in the last place)", "it took 3 cycles, and max_cycles is 2",
        "main.asm:12:9: read of X:0x3FFF", "main.asm:10:9: the routine has not returned",
        "FAILED  doze", "0 of 5 tests passed"}) {
    CHECK_THAT(result.output, ContainsText(expected));
  }
}

TEST_CASE("a routine test that cannot be meant is refused", "[routine]") {
  const auto [test, cause] = GENERATE(table<std::string, std::string>({
      {"{call: frist, max_cycles: 9}", "unknown name 'frist'"},
      {"{call: levels, max_cycles: 9}", "no label in the program"},
      {"{call: first}", "checks nothing"},
      {"{call: first, expects: {a0: 1}}", "did you mean 'expect'?"},
      {"{call: first, expect: {levels: [1, 2, 3, 4]}}", "run past the end of 'levels'"},
      {"{call: first, expect: {canvas: 0.5}}", "has no Q format"},
      {"{call: first, expect: {x0: 1.5}}", "does not fit x0"},
      {"{call: first, expect: {STEP: 1}}", "neither a register nor in labelled data"},
  }));
  const ProcessResult result = run_routine_tests("- " + test);
  CHECK(result.status == 2);
  CHECK_THAT(result.errors, ContainsText("a.test.yaml:3:") && ContainsText(cause));
}

}  // namespace earsim::test
