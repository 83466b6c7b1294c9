// How users write locations, conditions and breakpoints, in either front end. All of these throw
// InputError.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sim/debug/source_map.hpp"
#include "sim/debug/state.hpp"

namespace earsim::debug {

struct Breakpoint {
  int id = 0;
  std::string description;
  Place place;  ///< its line, if it has just one
  std::vector<Trigger> triggers;
};

/// Decimal, or hexadecimal after 0x.
std::uint64_t parse_count(std::string_view text, std::uint64_t least, std::uint64_t most);
/// Of "x:...", "y:..." or "p:...".
std::optional<Space> space_prefix(std::string_view text);
/// All the words of a data label.
Location label_location(const Symbol& label);

class Notation {
 public:
  /// `now` gives the pointers' values for x:[r0], and tells which addresses have memory.
  Notation(const Image& image, const SourceMap& sources, const Snapshot& now)
      : image_(image), sources_(sources), now_(now) {}

  /// "LOCATION [COUNT] [qN]".
  Location location(std::string_view text) const;
  /// "LOCATION < NUMBER", with any of C's comparisons.
  Condition condition(std::string_view text) const;
  /// "FILE:LINE", a label, a row of the profile, an address, "frame N" or "chain [NAME]".
  Breakpoint breakpoint(std::string_view text) const;
  Breakpoint line_breakpoint(const std::string& file, int line) const;
  Breakpoint watch(std::string_view text, bool reads, bool writes) const;

 private:
  Location named_location(std::string_view name) const;
  Location addressed_location(Space space, std::string_view address) const;
  const Symbol& symbol(std::string_view name) const;
  [[noreturn]] void refuse_label(std::string_view name) const;
  Breakpoint chain_breakpoint(std::string_view name) const;
  Breakpoint label_breakpoint(std::string_view name) const;

  const Image& image_;
  const SourceMap& sources_;
  const Snapshot& now_;
};

}  // namespace earsim::debug
