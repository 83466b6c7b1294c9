#include "sim/debug/source_map.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <set>

#include "isa/text/suggest.hpp"
#include "isa/text/text_file.hpp"
#include "sim/host/input_file.hpp"

namespace earsim::debug {
namespace {

/// Links stay as they are: an editor takes another path to an open file for another file.
std::string full_path(const std::string& name) {
  if (is_built_in(name) || name.empty()) return name;
  return std::filesystem::absolute(name).lexically_normal();
}

bool is_same_file(const std::string& left, const std::string& right) {
  std::error_code missing;
  return left == right || std::filesystem::equivalent(left, right, missing);
}

std::size_t shared_levels(const std::vector<Place>& left, const std::vector<Place>& right) {
  return std::ranges::mismatch(left, right).in1 - left.begin();
}

}  // namespace

void refuse(const std::string& cause) { throw InputError({"debug"}, cause); }

SourceMap::SourceMap(const Image& image) : image_(image) {
  std::set<std::string> names;
  for (const SourceLine& line : image.lines) {
    lines_[{line.space, line.address}] = &line;
    names.insert(line.place.source);
    for (const Place& call : line.expanded_from) names.insert(call.source);
  }
  for (const std::string& name : names) {
    files_.push_back({name, full_path(name), read_source_file(name).value_or("")});
  }
}

const SourceFile& SourceMap::file(const std::string& name) const {
  const auto named = std::ranges::find(files_, name, &SourceFile::name);
  if (named != files_.end()) return *named;
  std::vector<const SourceFile*> matches;
  std::vector<std::string> known;
  for (const SourceFile& file : files_) {
    if (is_same_file(file.path, name)) return file;
    if (file.path.ends_with("/" + name)) matches.push_back(&file);
    known.push_back(std::filesystem::path(file.name).filename().string());
  }
  if (matches.empty()) {
    refuse(fmt::format("this firmware has no code from '{}'{}", name, did_you_mean(name, known)));
  }
  if (matches.size() > 1) {
    refuse(fmt::format("'{}' could be {} or {}; give more of its path", name, matches[0]->name,
                       matches[1]->name));
  }
  return *matches.front();
}

std::string_view SourceMap::line_text(const Place& place) const {
  const std::vector<std::string_view> lines = split_lines(file(place.source).text);
  const auto index = static_cast<std::size_t>(place.line) - 1;
  return index < lines.size() ? lines[index] : "";
}

LineCode SourceMap::code_at(const SourceFile& file, int line) const {
  LineCode code;
  for (const SourceLine& source : image_.lines) {
    const std::vector<Place> levels = places(source.space, source.address);
    const std::size_t continued = shared_levels(levels, places(source.space, source.address - 1));
    // A macro call starts only at the first of its instructions.
    for (std::size_t level = std::min(continued, levels.size() - 1); level < levels.size();
         ++level) {
      const Place& place = levels[level];
      if (place.source != file.name || place.line < line) continue;
      if (code.starts.empty() || place.line < code.place.line) code = {place};
      if (place.line == code.place.line) code.starts.push_back(&source);
    }
  }
  if (code.starts.empty()) refuse(fmt::format("{} has no code from line {} on", file.name, line));
  return code;
}

std::vector<Place> SourceMap::places(Space space, Address address) const {
  const auto found = lines_.find({space, address});
  if (found == lines_.end()) return {};
  const SourceLine& line = *found->second;
  std::vector<Place> levels(line.expanded_from.rbegin(), line.expanded_from.rend());
  levels.push_back(line.place);
  return levels;
}

std::vector<Place> SourceMap::statement(Address address) const {
  std::vector<Place> levels = places(Space::kP, address);
  const std::size_t continued = shared_levels(levels, places(Space::kP, address - 1));
  levels.resize(std::min(levels.size(), continued + 1));
  return levels;
}

Address SourceMap::statement_end(Address address, const std::vector<Place>& statement) const {
  for (;; ++address) {
    const std::vector<Place> levels = places(Space::kP, address);
    const bool inside = !statement.empty() && levels.size() > statement.size() &&
                        shared_levels(levels, statement) == statement.size();
    if (!inside) return address;
  }
}

const Symbol* SourceMap::owner(Space space, Address address) const {
  const Symbol* best = nullptr;
  for (const Symbol& symbol : image_.symbols) {
    if (symbol.space != space || symbol.address > address) continue;
    const bool owns =
        space == Space::kP ? !symbol.name.contains('@') : address - symbol.address < symbol.words;
    if (owns && (best == nullptr || symbol.address >= best->address)) best = &symbol;
  }
  return best;
}

std::string SourceMap::address_name(Space space, Address address) const {
  const Symbol* symbol = owner(space, address);
  if (symbol == nullptr) return fmt::format("{}:0x{:04X}", "xyp"[static_cast<int>(space)], address);
  if (symbol->address == address) return symbol->name;
  return fmt::format("{}+{}", symbol->name, address - symbol->address);
}

}  // namespace earsim::debug
