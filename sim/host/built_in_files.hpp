// The table that embed.cmake generates. Read the files through input_file.hpp.
#pragma once

#include <span>

namespace earsim {

struct BuiltInFile {
  const char* project_path;
  const char* begin;
  const char* end;
};

std::span<const BuiltInFile> built_in_files();

}  // namespace earsim
