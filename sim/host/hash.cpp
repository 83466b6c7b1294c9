#include "sim/host/hash.hpp"

#include <fmt/core.h>
#include <xxhash.h>

#include <memory>
#include <vector>

#include "sim/host/input_file.hpp"

namespace earsim {
namespace {

std::string hexadecimal(XXH128_hash_t hash) {
  return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
}

}  // namespace

std::string content_hash(std::string_view bytes) {
  return hexadecimal(XXH3_128bits(bytes.data(), bytes.size()));
}

std::string file_hash(const std::string& path) {
  const InputFile file(path, kLargestStreamedFileBytes);
  const std::unique_ptr<XXH3_state_t, decltype(&XXH3_freeState)> state(XXH3_createState(),
                                                                       XXH3_freeState);
  XXH3_128bits_reset(state.get());
  std::vector<char> block(1U << 16);
  for (std::uint64_t offset = 0; offset < file.size(); offset += block.size()) {
    XXH3_128bits_update(state.get(), block.data(), file.read_at(offset, block));
  }
  return hexadecimal(XXH3_128bits_digest(state.get()));
}

const std::string& build_hash() {
  static const std::string hash = file_hash("/proc/self/exe");
  return hash;
}

}  // namespace earsim
