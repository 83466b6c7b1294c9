// Source to image. docs/assembler.md describes the language.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "isa/assembler/image.hpp"

namespace earsim {

/// A number that the caller names for the source: a firmware parameter, or a size of the model.
using Constant = std::variant<std::int64_t, double>;

/// Words that the caller names for the source, which places them with `.table`.
struct Table {
  std::vector<Word24> words;
  std::optional<int> fraction_bits;
};

/// The clean text of the file at `path`, or nothing if there is no such file.
using SourceReader = std::function<std::optional<std::string>(const std::string& path)>;

struct AssemblyInput {
  std::vector<std::string> sources;          ///< assembled in this order, as one program
  std::vector<std::string> include_folders;  ///< searched after the including file's own folder
  MemoryWords capacity{kMaxPrivateWords, kMaxPrivateWords, kMaxSharedWords, kMaxProgramWords};
  std::map<std::string, Constant> constants;
  std::map<std::string, Table> tables;
  SourceReader read;  ///< if empty, no file exists
};

/// Throws InputError at the first fault in the source.
Image assemble(const AssemblyInput& input);

/// Assembles `text` as if it were a file "text.asm" after the sources of `input`.
Image assemble_text(const std::string& text, AssemblyInput input = {});

}  // namespace earsim
