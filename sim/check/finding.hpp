// What `earsim check` finds.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "isa/fixed/word.hpp"
#include "isa/text/input_error.hpp"

namespace earsim::check {

enum class Kind : std::uint8_t {
  kRace,
  kUninitialised,
  kBounds,
  kSaturation,
  kClobber,
  kStack,
  kIllegal,
  kFifo,
  kDeadline,
  kHang,
  kGolden,
};

inline constexpr std::array<std::string_view, 11> kKindNames = {
    "race",    "uninitialised", "bounds",   "saturation", "clobber", "stack",
    "illegal", "fifo",          "deadline", "hang",       "golden"};

constexpr std::string_view kind_name(Kind kind) { return kKindNames[static_cast<int>(kind)]; }

/// Another line that has a part in a finding, such as the other side of a race.
struct Note {
  Place place;
  std::string text;
};

/// All that went wrong in one way, with one symbol, at one line. The words describe the first time.
struct Finding {
  Kind kind = Kind::kIllegal;
  Place place;
  std::vector<Place> expanded_from;  ///< the macro calls that led there, innermost first
  std::string symbol;                ///< the data or register; failing that, the function or chain
  std::string message;
  std::vector<Note> notes;
  std::string audio;
  std::uint64_t first_frame = 0;  ///< how many frames were done before it
  Cycles first_cycle = 0;
  std::uint64_t count = 1;
};

/// Appends a finding, or adds its count to one of the same kind, line and symbol.
void add_finding(std::vector<Finding>& findings, const Finding& finding);

}  // namespace earsim::check
