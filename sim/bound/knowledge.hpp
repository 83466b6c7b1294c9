// What is certain of the registers and of HEAR at a point of the program, whatever the audio.
#pragma once

#include <cstdint>

#include "isa/cfx/register_file.hpp"
#include "isa/memory_map.hpp"
#include "sim/bound/schedule.hpp"

namespace earsim::bound {

/// Of a value. Arithmetic on several gives the last of their kinds, in this order.
enum class Certainty : std::uint8_t {
  kKnown,
  kUnknown,
  kInShared,  ///< an address that came from a FIFO's registers, plus any offset
};

constexpr bool is_shared_address(std::int64_t address) {
  return address >= kSharedBase && address < kSharedBase + kMaxSharedWords;
}

/// Stands in for every kInShared value. Arithmetic that takes it out of the shared window, such as
/// the difference of two pointers, has made something that is no longer such an address.
inline constexpr Word24 kSomeSharedAddress = kSharedBase + kMaxSharedWords / 2;

/// It starts with nothing known.
class Knowledge {
 public:
  Knowledge() = default;
  explicit Knowledge(const Schedule& start) : schedule(start) {}

  Certainty certainty(int index) const {
    if ((known_ >> index & 1) != 0) return Certainty::kKnown;
    return (in_shared_ >> index & 1) != 0 ? Certainty::kInShared : Certainty::kUnknown;
  }
  /// 0 where the value is unknown.
  const cfx::RegisterFile& values() const { return values_; }

  /// `held` is as in RegisterFile.
  void set(int index, Certainty certainty, std::int64_t held) {
    const int shift = cfx::is_accumulator(index) ? cfx::kHighShift : 0;
    const bool known = certainty == Certainty::kKnown;
    const bool in_shared = certainty == Certainty::kInShared && is_shared_address(held >> shift);
    known_ = (known_ & ~(1U << index)) | (known ? 1U << index : 0);
    in_shared_ = (in_shared_ & ~(1U << index)) | (in_shared ? 1U << index : 0);
    values_.held[index] = known ? held : in_shared ? std::int64_t{kSomeSharedAddress} << shift : 0;
  }

  /// Keeps what holds on both paths.
  void join(const Knowledge& other) {
    schedule.join(other.schedule);
    for (int index = 0; index < cfx::kRegisterCount; ++index) {
      if (certainty(index) == other.certainty(index) &&
          values_.held[index] == other.values_.held[index]) {
        continue;
      }
      set(index, Certainty::kUnknown, 0);
    }
  }

  bool operator==(const Knowledge&) const = default;

  Schedule schedule;

 private:
  cfx::RegisterFile values_;
  std::uint32_t known_ = 0;
  std::uint32_t in_shared_ = 0;
};

}  // namespace earsim::bound
