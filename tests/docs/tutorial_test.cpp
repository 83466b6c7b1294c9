// Follows the README and the tutorial as a reader would. A `diff` block is an edit to the file that
// its first line names. In a `console` block, each "$ " line is a command, and its output must hold
// the lines after it, in order.
#include <algorithm>
#include <filesystem>
#include <span>
#include <utility>

#include "isa/text/text_file.hpp"
#include "support/catch.hpp"
#include "support/files.hpp"

namespace earsim::test {
namespace {

class TutorialReader {
 public:
  void edit(std::span<const std::string_view> block) const {
    const std::string name(block[0].substr(4));
    std::string before;
    std::string after;
    for (const std::string_view line : block.subspan(1)) {
      const std::string rest = std::string(line.substr(line.empty() ? 0 : 1)) + '\n';
      if (!line.starts_with('+')) before += rest;
      if (!line.starts_with('-')) after += rest;
    }
    std::string text = read_text_file(folder_.path(name));
    INFO(name << " must hold:\n" << before);
    REQUIRE(text.contains(before));
    folder_.write(name, text.replace(text.find(before), before.size(), after));
  }

  void type(std::span<const std::string_view> block) {
    std::string unread;
    for (const std::string_view line : block) {
      INFO(line << "\nafter the last command, with this output left:\n" << unread);
      if (line.starts_with("$ ")) {
        unread = '\n' + run(std::string(line.substr(2)));
      } else if (line != "...") {
        const std::size_t found = unread.find('\n' + std::string(line) + '\n');
        REQUIRE(found != std::string::npos);
        unread.erase(0, found + line.size() + 1);
      }
    }
  }

  /// A command may fail only if the page goes on to show its status.
  int status = 0;
  int commands = 0;

 private:
  std::string run(const std::string& command) {
    if (command == "echo $?") return std::to_string(std::exchange(status, 0)) + '\n';
    REQUIRE(status == 0);
    const std::string programs = std::filesystem::path(earsim_path()).parent_path().string();
    const ProcessResult result =
        run_process({"sh", "-c", R"(cd "$1" && PATH="$2:$PATH" && )" + command, "sh",
                     folder_.path(), programs});
    status = result.status;
    ++commands;
    return result.output + result.errors;
  }

  TemporaryFolder folder_;
};

}  // namespace

TEST_CASE("a page's commands and edits give what it shows", "[tutorial]") {
  const std::string page = read_text_file(project_path(GENERATE("README.md", "docs/tutorial.md")));
  const std::vector<std::string_view> lines = split_lines(page);
  TutorialReader reader;
  for (auto line = lines.begin(); line != lines.end(); ++line) {
    if (*line != "```diff" && *line != "```console") continue;
    const std::span block(line + 1, std::find(line, lines.end(), "```"));
    if (*line == "```diff") {
      reader.edit(block);
    } else {
      reader.type(block);
    }
  }
  CHECK(reader.status == 0);
  CHECK(reader.commands >= 5);
}

TEST_CASE("a new firmware passes its test, and replaces no file", "[tutorial]") {
  const TemporaryFolder folder;
  REQUIRE(run_earsim({"new", folder.path("my filter")}).status == 0);
  CHECK(run_earsim({"test", folder.path("my filter")}).status == 0);
  const std::string source = folder.write("old/main.asm", "nop\n");
  CHECK(run_earsim({"new", folder.path("old")}).status == 2);
  CHECK(list_folder(folder.path("old")) == std::vector<std::string>{"main.asm"});
  CHECK(read_file(source) == "nop\n");
}

}  // namespace earsim::test
