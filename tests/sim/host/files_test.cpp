#include <fcntl.h>
#include <sys/inotify.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <csignal>
#include <filesystem>

#include "isa/text/input_error.hpp"
#include "sim/host/csv.hpp"
#include "sim/host/hash.hpp"
#include "sim/host/output_file.hpp"
#include "sim/host/workers.hpp"
#include "support/catch.hpp"
#include "support/files.hpp"

namespace earsim {
namespace {

using Names = std::vector<std::string>;

/// Reads without making the file an input of this process.
std::string peek(const std::string& path) { return run_process({"cat", path}).output; }

TEST_CASE("built-in files read as those of the checkout do", "[files]") {
  CHECK(read_file(built_in_path("sim/run/../demo/scene.flac")) ==
        read_file(test::project_path("sim/demo/scene.flac")));
  CHECK(list_folder(built_in_path("sim/demo")) == Names{"scene.flac"});
  CHECK(is_folder(built_in_path("sim/demo/")));
  CHECK_FALSE(is_folder(built_in_path("sim/dem")));
  CHECK_FALSE(is_file(built_in_path("sim/demo")));
  CHECK_FALSE(is_folder(built_in_path("firmware/host")));
  CHECK_FALSE(read_source_file(built_in_path("sim/none.asm")));
}

TEST_CASE("an unreadable input is refused with its name and the cause", "[files]") {
  const test::TemporaryFolder folder;
  CHECK_THROWS_WITH(read_file(folder.path("none")),
                    ContainsText("none: error: cannot read the file: No such file"));
  CHECK_THROWS_WITH(read_file(folder.path()), ContainsText("this is a folder"));
  CHECK_THROWS_WITH(read_file("/dev/zero"), ContainsText("device"));
  std::filesystem::resize_file(folder.write("huge", ""), kLargestWholeFileBytes + 1);
  CHECK_THROWS_WITH(read_file(folder.path("huge")), ContainsText("limit of 64 MiB"));
}

TEST_CASE("an output appears whole or not at all", "[files]") {
  const test::TemporaryFolder folder;
  const std::string path = folder.write("out.txt", "old");
  const std::string large(200'000, 'x');
  SECTION("after a commit") {
    ::chmod(path.c_str(), 0640);
    OutputFile file(path);
    file.write(large);
    file.write_at(1, "ab");
    file.write("end");
    CHECK(peek(path) == "old");
    file.commit();
    CHECK(peek(path) == "xab" + large.substr(3) + "end");
    CHECK(std::filesystem::status(path).permissions() == std::filesystem::perms(0640));
  }
  SECTION("when the writer is killed") {
    const auto killed = [&] {
      OutputFile file(path);
      file.write(large);
      return std::to_string(std::raise(SIGKILL));
    };
    CHECK_THROWS_WITH(in_worker(killed), ContainsText("signal 9"));
    CHECK(peek(path) == "old");
  }
  SECTION("when a signal comes in the middle of the commit") {
    const auto interrupted = [&] {
      OutputFile file(path);
      // SIGIO, which ends the process, comes as soon as a file is made in the folder.
      const int watch = ::inotify_init();
      ::inotify_add_watch(watch, folder.path().c_str(), IN_CREATE);
      ::fcntl(watch, F_SETOWN, ::getpid());
      ::fcntl(watch, F_SETFL, O_ASYNC);
      file.commit(large);
      return std::string();
    };
    CHECK_THROWS_WITH(in_worker(interrupted), ContainsText("signal"));
    CHECK(peek(path) == large);
  }
  SECTION("when space runs out") {
    const auto cramped = [&] {
      const rlimit limit{1000, 1000};
      std::signal(SIGXFSZ, SIG_IGN);
      ::setrlimit(RLIMIT_FSIZE, &limit);
      write_file(path, large);
      return std::string();
    };
    CHECK_THROWS_AS(in_worker(cramped), InputError);
    CHECK(peek(path) == "old");
  }
  CHECK(list_folder(folder.path()) == Names{"out.txt"});
}

TEST_CASE("an output that is an input under any name is refused", "[files]") {
  const test::TemporaryFolder folder;
  const std::string input = folder.write("in.txt", "precious");
  std::filesystem::create_symlink(input, folder.path("link.txt"));
  OutputFile opened_first(input);
  read_file(input);
  CHECK_THROWS_WITH(opened_first.commit(), ContainsText("also an input"));
  CHECK_THROWS_WITH(write_file(folder.path("link.txt"), ""), ContainsText("also an input"));
  CHECK(peek(input) == "precious");

  const OutputFile first(folder.path("new.txt"));
  CHECK_THROWS_WITH(OutputFile(folder.path("./new.txt")), ContainsText("two outputs"));
}

TEST_CASE("outputs go through links and into devices", "[files]") {
  const test::TemporaryFolder folder;
  std::filesystem::create_symlink(folder.write("real.txt", "old"), folder.path("link.txt"));
  write_file(folder.path("link.txt"), "new");
  CHECK(peek(folder.path("real.txt")) == "new");

  write_file("/dev/null", "gone");
  CHECK(std::filesystem::is_character_file("/dev/null"));
  CHECK_THROWS_WITH(write_file("/dev/full", "x"), ContainsText("No space left"));
  CHECK_THROWS_WITH(OutputFile(folder.path("none/out")), ContainsText("No such file"));
  CHECK_THROWS_WITH(OutputFile(folder.path()), ContainsText("this is a folder"));

  in_worker([&] {
    if (std::freopen(folder.path("stdout").c_str(), "w", stdout) == nullptr) std::abort();
    std::fputs("1", stdout);
    write_file("-", "2");
    write_file("/dev/stdout", "3");
    return std::string();
  });
  CHECK(peek(folder.path("stdout")) == "123");
}

TEST_CASE("hashes are XXH3's", "[files]") {
  CHECK(content_hash("") == "99aa06d3014798d86001c324468d497f");
  const test::TemporaryFolder folder;
  const std::string bytes(200'000, 'x');
  CHECK(file_hash(folder.write("large", bytes)) == content_hash(bytes));
  CHECK(content_hash(bytes + "y") != content_hash(bytes + "z"));
}

TEST_CASE("CSV keeps numbers as numbers and text as text", "[files]") {
  CHECK(csv_row({"-1.5e-3", "café", "", "a,b", "say \"hi\""}) ==
        "-1.5e-3,café,,\"a,b\",\"say \"\"hi\"\"\"\n");
  CHECK(csv_row({"=1+1", "+1", "-1+1", "@x", "-inf", "x;=1"}) ==
        "'=1+1,'+1,'-1+1,'@x,'-inf,\"x;=1\"\n");
}

TEST_CASE("a shell line gives back its words", "[files]") {
  const std::string line = shell_line({"printf", "[%s]", "a b", "", "it's", "$(id)*", "k=1.5"});
  CHECK(run_process({"sh"}, line).output == "[a b][][it's][$(id)*][k=1.5]");
  CHECK(run_process({"sh", "-c", "exit 3"}).status == 3);
}

}  // namespace
}  // namespace earsim
