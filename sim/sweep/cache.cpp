#include "sim/sweep/cache.hpp"

#include <fmt/format.h>

#include "sim/host/hash.hpp"
#include "sim/host/input_file.hpp"
#include "sim/host/output_file.hpp"

namespace earsim {
namespace {

/// An entry's first line: the format's version, and a hash of the rest.
std::string entry_header(std::string_view bytes) {
  return fmt::format("earsim-cache 1 {}\n", content_hash(bytes));
}

}  // namespace

CacheKey::CacheKey(std::string_view purpose) { add(build_hash()).add(purpose); }

CacheKey& CacheKey::add(std::string_view part) {
  // With its length, so that no two lists of parts give the same text.
  parts_.append(std::to_string(part.size())).append(1, ':').append(part);
  return *this;
}

CacheKey& CacheKey::add(std::string_view name, double value) {
  return add(name).add(fmt::format("{}", value));
}

std::string CacheKey::hash() const { return content_hash(parts_); }

std::optional<std::string> Cache::find(const CacheKey& key) const {
  const std::optional<std::string> entry = read_own_file(folder_ + '/' + key.hash());
  if (!entry) return std::nullopt;
  std::string bytes = entry->substr(entry->find('\n') + 1);
  if (!entry->starts_with(entry_header(bytes))) return std::nullopt;
  return bytes;
}

void Cache::store(const CacheKey& key, std::string_view bytes) const {
  try {
    make_folder(folder_);
    write_file(folder_ + '/' + key.hash(), entry_header(bytes).append(bytes));
  } catch (const InputError& error) {
    throw CacheError(error);
  }
}

}  // namespace earsim
