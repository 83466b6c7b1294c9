// The one way to read a file, whether it is on disk, in a pipe or built into the program.
//
// A built-in file has the path "built-in:/" + its path in the project, such as
// "built-in:/firmware/hmm/firmware.yaml". std::filesystem's lexical operations (parent_path, /,
// lexically_normal) work on such paths, so includes resolve in the same way for both kinds.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace earsim {

inline constexpr std::uint64_t kLargestWholeFileBytes = 64U << 20;
inline constexpr std::uint64_t kLargestStreamedFileBytes = 64ULL << 30;

/// The path of a built-in file or folder, from its path in the project ("platforms").
std::string built_in_path(std::string_view project_path);
bool is_built_in(std::string_view path);

/// ".wav" for "Take 1.WAV"; "" if the name has no extension.
std::string lower_case_extension(const std::string& path);

/// True for anything that exists and is no folder.
bool is_file(const std::string& path);
bool is_folder(const std::string& path);
/// The names of the files and folders directly in a folder, sorted by their bytes.
std::vector<std::string> list_folder(const std::string& path);

/// The bytes of a file of at most kLargestWholeFileBytes. Throws InputError.
std::string read_file(const std::string& path);
/// clean_text() of read_file().
std::string read_text_file(const std::string& path);
/// The same, or nothing if there is no such file: the assembler's SourceReader.
std::optional<std::string> read_source_file(const std::string& path);

/// For a file that we wrote and may write again, such as a cache's: it is not noted as read.
/// Nothing if it cannot be read.
std::optional<std::string> read_own_file(const std::string& path);

/// Each path that this process has read, once, in order. OutputFile refuses to replace them.
const std::vector<std::string>& files_read();

class Descriptor;

/// Random access to a file of any size. "-" is standard input. A pipe is first drained into a
/// nameless temporary file, so it too can be searched, hashed and opened again.
class InputFile {
 public:
  /// Throws InputError, also if the file is larger than `limit_bytes`.
  InputFile(const std::string& path, std::uint64_t limit_bytes);

  const std::string& path() const { return path_; }
  std::uint64_t size() const { return size_; }
  /// Fills `bytes`, short only at the end of the file, and returns the count.
  std::size_t read_at(std::uint64_t offset, std::span<char> bytes) const;

 private:
  std::string path_;
  std::uint64_t size_ = 0;
  std::string_view built_in_;
  std::shared_ptr<Descriptor> descriptor_;
};

}  // namespace earsim
