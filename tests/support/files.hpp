// Files and folders for tests, and the program under test.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "sim/host/input_file.hpp"
#include "sim/host/process.hpp"

namespace earsim::test {

/// A path in the checkout, from its top.
std::string project_path(std::string_view relative);
/// A path in the optional data beside the checkout, ../shared.
std::string shared_path(std::string_view relative = "");
/// Runs the earsim program that was built with the tests.
ProcessResult run_earsim(std::vector<std::string> arguments, std::string_view input = {});
std::string earsim_path();

/// A new, empty folder that goes, with its contents, when this does.
class TemporaryFolder {
 public:
  TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  std::string path(std::string_view name = "") const;
  /// Writes a file, making any folders in its name, and returns its path.
  std::string write(std::string_view name, std::string_view bytes) const;

 private:
  std::string root_;
};

}  // namespace earsim::test

/// Skips the rest of a test, visibly, where ../shared is absent.
#define REQUIRE_SHARED()                                   \
  if (!earsim::is_folder(earsim::test::shared_path())) {   \
    WARN("skipped: this test needs the folder ../shared"); \
    return;                                                \
  }
