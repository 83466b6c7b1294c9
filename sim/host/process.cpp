#include "sim/host/process.hpp"

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <filesystem>

#include "sim/host/descriptor.hpp"

namespace earsim {
namespace {

std::string shell_word(const std::string& word) {
  constexpr std::string_view kPlain =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=.,:/@%";
  if (!word.empty() && word.find_first_not_of(kPlain) == std::string::npos) return word;
  std::string quoted = "'";
  for (const char letter : word) quoted += letter == '\'' ? "'\\''" : std::string(1, letter);
  return quoted + "'";
}

}  // namespace

ProcessResult run_process(const std::vector<std::string>& words, std::string_view input) {
  // Files rather than pipes: they cannot fill up and block either side.
  std::array<Descriptor, 3> streams;
  for (Descriptor& stream : streams) {
    stream = Descriptor::nameless_file();
    if (!stream) throw_system_error(words[0], "start the program");
  }
  if (!streams[0].write_all(input)) throw_system_error(words[0], "start the program");
  ::lseek(streams[0].number(), 0, SEEK_SET);

  std::vector<char*> arguments(words.size() + 1, nullptr);
  for (std::size_t i = 0; i < words.size(); ++i) arguments[i] = const_cast<char*>(words[i].c_str());
  posix_spawn_file_actions_t actions;
  ::posix_spawn_file_actions_init(&actions);
  for (int i = 0; i < 3; ++i) ::posix_spawn_file_actions_adddup2(&actions, streams[i].number(), i);
  pid_t child = 0;
  const int error =
      ::posix_spawnp(&child, words[0].c_str(), &actions, nullptr, arguments.data(), environ);
  ::posix_spawn_file_actions_destroy(&actions);
  errno = error;
  if (error != 0) throw_system_error(words[0], "start the program");

  int status = 0;
  TEMP_FAILURE_RETRY(::waitpid(child, &status, 0));
  return {WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status),
          streams[1].contents().value_or(""), streams[2].contents().value_or("")};
}

std::string shell_line(const std::vector<std::string>& words) {
  std::string line;
  for (const std::string& word : words) line += (line.empty() ? "" : " ") + shell_word(word);
  return line;
}

std::string program_path() { return std::filesystem::read_symlink("/proc/self/exe"); }

}  // namespace earsim
