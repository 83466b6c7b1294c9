// Values that cannot be trusted, and where they came from. A flaw travels with its value through
// registers and memory, and becomes a finding only when the value is used.
#pragma once

#include <cstdint>
#include <map>
#include <string_view>
#include <tuple>
#include <vector>

#include "sim/check/watch/effects.hpp"
#include "sim/check/watch/log.hpp"

namespace earsim::check {

/// Who else may be using a word.
struct Rival {
  enum class Kind : std::uint8_t {
    kNone,
    kHearWrites,
    kHearReads,
    kIocWrites,
    kIocHasWritten,
    kIocReads,
    kIocHasRead,
  };
  Kind kind = Kind::kNone;
  Code code;             ///< the step, or the instruction that set up the FIFO
  Address launcher = 0;  ///< the instruction that launched the step's chain

  explicit operator bool() const { return kind != Kind::kNone; }
};

/// An access of a word that is unset, outside the pointer's buffer, or contested.
struct BadAccess {
  Kind kind = Kind::kUninitialised;
  Code code;
  std::string_view verb = "reads";
  WordIndex word = 0;
  BufferId buffer = kNoBuffer;  ///< the pointer's for kBounds, and otherwise the word's
  Rival rival;
};

using FlawId = std::uint16_t;
inline constexpr FlawId kNoFlaw = 0;
/// Of a word of RAM that nothing has written, or loaded yet.
inline constexpr FlawId kUnsetWord = 1;
/// Plus its index: of a register that nothing has written.
inline constexpr FlawId kUnsetRegister = 2;
inline constexpr FlawId kFirstLoadedFlaw = kUnsetRegister + cfx::kRegisterCount;

constexpr bool is_unset_register(FlawId flaw) {
  return flaw >= kUnsetRegister && flaw < kFirstLoadedFlaw;
}

class Flaws {
 public:
  Flaws(const ProgramMap& map, Log& log) : map_(map), log_(log) {}

  /// The flaw of the value that this load gives.
  FlawId of_load(const BadAccess& load);
  /// Null for a flaw that no load has passed on.
  const BadAccess* load_of(FlawId flaw) const {
    return flaw < kFirstLoadedFlaw ? nullptr : &loads_[flaw - kFirstLoadedFlaw];
  }

  /// For an access that does harm by itself.
  void report(const BadAccess& access);
  /// `user` has used the value. `word` is where it found it, if that was in RAM.
  void report_use(FlawId flaw, Code user, WordIndex word = 0);
  /// Adds the other side of a race to a finding.
  void note_rival(Finding& finding, const Rival& rival) const;

 private:
  void describe(const BadAccess& access, Finding& finding) const;
  std::string bounds_text(const BadAccess& access) const;

  const ProgramMap& map_;
  Log& log_;
  std::vector<BadAccess> loads_;  ///< the latest of each
  std::map<std::tuple<Address, Kind, BufferId>, FlawId> ids_;
};

}  // namespace earsim::check
