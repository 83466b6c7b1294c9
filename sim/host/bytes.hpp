// Plain results as bytes and back, for the way home from a worker. Only the same build can read
// them. `members(value, each)` must call `each` with all members of a struct, so that writing and
// reading cannot drift apart; numbers, structs of them, strings and vectors need no entry there.
#pragma once

#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>

namespace earsim {

/// Numbers, and structs of numbers with no padding, whose bytes would vary from run to run.
template <typename Value>
constexpr bool kIsPlainBytes =
    std::is_arithmetic_v<Value> || std::has_unique_object_representations_v<Value>;

template <typename Value, typename Members>
void append_bytes(std::string& bytes, const Value& value, Members members) {
  if constexpr (kIsPlainBytes<Value>) {
    bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
  } else if constexpr (requires { value.size(); }) {
    append_bytes(bytes, value.size(), members);
    for (const auto& item : value) append_bytes(bytes, item, members);
  } else {
    members(value, [&](const auto&... each) { (append_bytes(bytes, each, members), ...); });
  }
}

template <typename Value, typename Members>
void take_bytes(std::string_view& bytes, Value& value, Members members) {
  const auto require = [&](std::size_t count) {
    if (count > bytes.size()) throw std::runtime_error("a simulation's outcome is cut short");
  };
  if constexpr (kIsPlainBytes<Value>) {
    require(sizeof value);
    bytes.copy(reinterpret_cast<char*>(&value), sizeof value);
    bytes.remove_prefix(sizeof value);
  } else if constexpr (requires { value.size(); }) {
    std::size_t size = 0;
    take_bytes(bytes, size, members);
    require(size);
    value.resize(size);
    for (auto& item : value) take_bytes(bytes, item, members);
  } else {
    members(value, [&](auto&... each) { (take_bytes(bytes, each, members), ...); });
  }
}

}  // namespace earsim
