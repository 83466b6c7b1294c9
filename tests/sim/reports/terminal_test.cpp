#include "sim/host/terminal.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cstdlib>
#include <thread>

#include "sim/host/descriptor.hpp"
#include "sim/host/workers.hpp"
#include "sim/reports/nested.hpp"

namespace earsim::test {
namespace {

/// What the program shows on a terminal, with that variable in its environment.
std::string on_terminal(const std::string& variable) {
  const std::string line = shell_line({"env", "-u", "NO_COLOR", "TERM=xterm", variable,
                                       earsim_path(), "run", "--set", "clock=0.3MHz"});
  return run_process({"script", "--quiet", "--command", line, "/dev/null"}).output;
}

TEST_CASE("only a terminal gets colour, and not with NO_COLOR", "[terminal]") {
  CHECK_THAT(on_terminal("NO_COLOR="), ContainsText("\x1b[1;31m  deadline  MISSED"));
  const std::string plain = on_terminal("NO_COLOR=1");
  CHECK_THAT(plain, ContainsText("MISSED"));
  CHECK_THAT(plain, !ContainsText("\x1b[1"));
  const ProcessResult piped = run_earsim({"run", "--set", "clock=0.3MHz"});
  CHECK_THAT(piped.output + piped.errors, !ContainsText("\x1b"));
}

/// What a bar writes to `sink`, as standard error, after a long time.
std::string drawn_bar(const Descriptor& sink, const Descriptor& source) {
  return in_worker([&] {
    ::dup2(sink.number(), STDERR_FILENO);
    ::setenv("TERM", "xterm", 1);
    {
      ProgressBar bar("work");
      std::this_thread::sleep_for(std::chrono::milliseconds(310));
      bar.update(1, 2);
    }
    std::fputs("end", stderr);
    std::string text;
    for (char letter = 0; !text.ends_with("end") && source.read_some({&letter, 1}) == 1;)
      text += letter;
    return text;
  });
}

TEST_CASE("long work shows a bar on a terminal, erases it, and shows none in a pipe",
          "[terminal]") {
  const Descriptor terminal(::posix_openpt(O_RDWR | O_NOCTTY));
  REQUIRE(::unlockpt(terminal.number()) == 0);
  const Descriptor screen(::open(::ptsname(terminal.number()), O_WRONLY | O_NOCTTY));
  CHECK(drawn_bar(screen, terminal) == "\rwork [###############...............]  50%\r\x1b[Kend");

  std::array<int, 2> ends{};
  REQUIRE(::pipe(ends.data()) == 0);
  CHECK(drawn_bar(Descriptor(ends[1]), Descriptor(ends[0])) == "end");
}

}  // namespace
}  // namespace earsim::test
