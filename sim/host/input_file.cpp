#include "sim/host/input_file.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <set>

#include "isa/text/input_error.hpp"
#include "isa/text/text_file.hpp"
#include "isa/text/words.hpp"
#include "sim/host/built_in_files.hpp"
#include "sim/host/descriptor.hpp"

namespace earsim {
namespace {

constexpr std::string_view kBuiltInPrefix = "built-in:/";

std::string to_project_path(const std::string& path) {
  const std::filesystem::path inside = path.substr(kBuiltInPrefix.size());
  return inside.lexically_normal().string();
}

const BuiltInFile* find_built_in(const std::string& path) {
  const std::string wanted = to_project_path(path);
  for (const BuiltInFile& file : built_in_files()) {
    if (wanted == file.project_path) return &file;
  }
  return nullptr;
}

std::set<std::string> built_in_names(const std::string& folder) {
  std::string prefix = to_project_path(folder);
  if (!prefix.empty() && !prefix.ends_with('/')) prefix += '/';
  std::set<std::string> names;
  for (const BuiltInFile& file : built_in_files()) {
    std::string_view rest = file.project_path;
    if (!rest.starts_with(prefix)) continue;
    rest.remove_prefix(prefix.size());
    names.emplace(rest.substr(0, rest.find('/')));
  }
  return names;
}

std::vector<std::string>& paths_read() {
  static std::vector<std::string> paths;
  return paths;
}

void note_as_read(const std::string& path) {
  static std::set<std::string> seen;
  if (seen.insert(path).second) paths_read().push_back(path);
}

std::shared_ptr<Descriptor> open_seekable(const std::string& path, std::uint64_t limit_bytes) {
  // A pipe gives its bytes once, so its copy is kept for later readers.
  static std::map<std::string, std::shared_ptr<Descriptor>> drained;
  if (const auto found = drained.find(path); found != drained.end()) return found->second;

  Descriptor file(path == "-" ? ::dup(STDIN_FILENO) : ::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  struct stat status{};
  if (!file || ::fstat(file.number(), &status) != 0) throw_system_error(path, "read the file");
  if (S_ISREG(status.st_mode)) return std::make_shared<Descriptor>(std::move(file));
  if (S_ISDIR(status.st_mode)) throw InputError({path}, "this is a folder; name a file");
  if (!S_ISFIFO(status.st_mode) && !S_ISSOCK(status.st_mode)) {
    throw InputError({path}, "this is a terminal or a device; name a file or a pipe");
  }
  Descriptor copy = Descriptor::nameless_file();
  if (!copy || file.copy_to(copy, limit_bytes) < 0) {
    throw_system_error(path, "copy the pipe to a temporary file in TMPDIR");
  }
  return drained[path] = std::make_shared<Descriptor>(std::move(copy));
}

}  // namespace

std::string built_in_path(std::string_view project_path) {
  return std::string(kBuiltInPrefix).append(project_path);
}

bool is_built_in(std::string_view path) { return path.starts_with(kBuiltInPrefix); }

std::string lower_case_extension(const std::string& path) {
  return lower_case(std::filesystem::path(path).extension().string());
}

bool is_file(const std::string& path) {
  if (is_built_in(path)) return find_built_in(path) != nullptr;
  struct stat status{};
  return ::stat(path.c_str(), &status) == 0 && !S_ISDIR(status.st_mode);
}

bool is_folder(const std::string& path) {
  if (is_built_in(path)) return !built_in_names(path).empty();
  std::error_code missing;
  return std::filesystem::is_directory(path, missing);
}

std::vector<std::string> list_folder(const std::string& path) {
  std::set<std::string> names;
  if (is_built_in(path)) {
    names = built_in_names(path);
  } else {
    std::error_code error;
    for (const auto& entry : std::filesystem::directory_iterator(path, error)) {
      names.insert(entry.path().filename().string());
    }
    if (error) throw InputError({path}, "cannot list the folder: " + error.message());
  }
  return {names.begin(), names.end()};
}

std::string read_file(const std::string& path) {
  const InputFile file(path, kLargestWholeFileBytes);
  std::string bytes(file.size(), '\0');
  bytes.resize(file.read_at(0, bytes));
  return bytes;
}

std::string read_text_file(const std::string& path) { return clean_text(read_file(path), path); }

std::optional<std::string> read_source_file(const std::string& path) {
  if (!is_file(path)) return std::nullopt;
  return read_text_file(path);
}

std::optional<std::string> read_own_file(const std::string& path) {
  const Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  return file ? file.contents() : std::nullopt;
}

const std::vector<std::string>& files_read() { return paths_read(); }

InputFile::InputFile(const std::string& path, std::uint64_t limit_bytes) : path_(path) {
  if (is_built_in(path)) {
    const BuiltInFile* file = find_built_in(path);
    if (file == nullptr) throw InputError({path}, "there is no such built-in file");
    built_in_ = {file->begin, file->end};
    size_ = built_in_.size();
  } else {
    descriptor_ = open_seekable(path, limit_bytes);
    struct stat status{};
    if (::fstat(descriptor_->number(), &status) != 0) throw_system_error(path, "read the file");
    size_ = status.st_size;
  }
  if (size_ > limit_bytes) {
    throw InputError({path},
                     fmt::format("the file is larger than the limit of {} MiB", limit_bytes >> 20));
  }
  note_as_read(path);
}

std::size_t InputFile::read_at(std::uint64_t offset, std::span<char> bytes) const {
  if (offset >= size_) return 0;
  if (!descriptor_) return built_in_.copy(bytes.data(), bytes.size(), offset);
  std::size_t done = 0;
  while (done < bytes.size()) {
    const auto count =
        TEMP_FAILURE_RETRY(::pread(descriptor_->number(), bytes.data() + done, bytes.size() - done,
                                   static_cast<off_t>(offset + done)));
    if (count < 0) throw_system_error(path_, "read the file");
    if (count == 0) break;
    done += count;
  }
  return done;
}

}  // namespace earsim
