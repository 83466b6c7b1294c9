// Counts findings as they happen. Only the first of each is put into words.
#pragma once

#include <map>
#include <tuple>
#include <vector>

#include "sim/check/finding.hpp"
#include "sim/check/program_map.hpp"

namespace earsim::check {

class Log {
 public:
  explicit Log(const ProgramMap& map) : map_(map) {}

  /// `subject` tells apart findings of one kind in one piece of code: a buffer or a register.
  /// `describe` fills in a new Finding's message, and may change its symbol, notes or place.
  template <typename Describe>
  void add(Kind kind, Code code, int subject, Describe describe) {
    const auto [entry, is_new] = indices_.try_emplace({kind, code, subject}, findings_.size());
    if (is_new) {
      describe(open(kind, code));
    } else {
      ++findings_[entry->second].count;
    }
  }

  /// Adds a note at a line, and one for each macro call that led there.
  void note(Finding& finding, Code code, std::string text) const;
  /// Grouped by source line, in the order in which they first happened.
  std::vector<Finding> findings() const;

  // The present, which the checker keeps up to date.
  std::uint64_t frame = 0;
  Cycles cycle = 0;
  Address pc = 0;  ///< of the instruction that is executing, or that did last

 private:
  Finding& open(Kind kind, Code code);

  const ProgramMap& map_;
  std::map<std::tuple<Kind, Code, int>, std::size_t> indices_;
  std::vector<Finding> findings_;
};

}  // namespace earsim::check
