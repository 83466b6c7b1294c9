// The Debug Adapter Protocol's framing: headers, an empty line, and a JSON body. Nothing here
// touches a file, so any bytes can be tried on it.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "sim/report/json.hpp"

namespace earsim::debug {

inline constexpr std::size_t kLongestDapHeaderBytes = 1024;
inline constexpr std::size_t kLongestDapBodyBytes = 1U << 20;
inline constexpr int kDeepestDapJson = 32;
inline constexpr int kMostDapJsonItems = 10'000;  ///< keys, values and brackets

struct DapRequest {
  std::int64_t sequence = 0;
  std::string command;
  std::shared_ptr<const Json> arguments;  ///< an object, unless there is a problem
  std::string problem;                    ///< why it cannot be served; the stream is still good
};

class DapReader {
 public:
  /// Bytes may come in pieces of any size.
  void feed(std::string_view bytes) { unread_ += bytes; }
  /// The next message, once it is whole. Throws InputError for a bad header, after which the start
  /// of the next message cannot be known.
  std::optional<DapRequest> next();
  bool inside_message() const { return !unread_.empty(); }

 private:
  std::string unread_;
};

/// With its header.
std::string dap_message_bytes(const Json& message);

}  // namespace earsim::debug
