// Bytes that were dear to compute, kept on disk under a hash of all that they depend on. Any number
// of processes, on any number of hosts, may share a cache.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "isa/text/input_error.hpp"

namespace earsim {

/// Starts with the program's own hash, so that no other build's entry is ever found.
class CacheKey {
 public:
  explicit CacheKey(std::string_view purpose);
  CacheKey& add(std::string_view part);
  CacheKey& add(std::string_view name, double value);
  std::string hash() const;

 private:
  std::string parts_;
};

/// An entry could not be written. That ends a sweep, where other InputErrors end only their point.
struct CacheError : InputError {
  explicit CacheError(const InputError& cause) : InputError(cause) {}
};

class Cache {
 public:
  explicit Cache(std::string folder) : folder_(std::move(folder)) {}

  /// Nothing if the entry is missing, damaged or of another format.
  std::optional<std::string> find(const CacheKey& key) const;
  /// Makes the folder if it must.
  void store(const CacheKey& key, std::string_view bytes) const;

 private:
  std::string folder_;
};

}  // namespace earsim
