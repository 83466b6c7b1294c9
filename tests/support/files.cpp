#include "support/files.hpp"

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <stdexcept>

namespace earsim::test {

std::string project_path(std::string_view relative) {
  return std::filesystem::path(EARSIM_SOURCE_DIR) / relative;
}

std::string shared_path(std::string_view relative) {
  return std::filesystem::path(EARSIM_SOURCE_DIR).parent_path() / "shared" / relative;
}

std::string earsim_path() {
  return std::filesystem::path(program_path()).replace_filename("earsim");
}

ProcessResult run_earsim(std::vector<std::string> arguments, std::string_view input) {
  arguments.insert(arguments.begin(), earsim_path());
  return run_process(arguments, input);
}

TemporaryFolder::TemporaryFolder()
    : root_(std::filesystem::temp_directory_path() / "earsim-test-XXXXXX") {
  if (::mkdtemp(root_.data()) == nullptr) throw std::runtime_error("cannot make " + root_);
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(root_, ignored);
}

std::string TemporaryFolder::path(std::string_view name) const {
  return name.empty() ? root_ : root_ + '/' + std::string(name);
}

std::string TemporaryFolder::write(std::string_view name, std::string_view bytes) const {
  const std::filesystem::path file = path(name);
  std::filesystem::create_directories(file.parent_path());
  if (!(std::ofstream(file, std::ios::binary) << bytes)) {
    throw std::runtime_error("cannot write " + file.string());
  }
  return file;
}

}  // namespace earsim::test
