// An assembled program: what to load, and everything that tools need to know about it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "isa/memory_map.hpp"
#include "isa/text/input_error.hpp"

namespace earsim {

/// Words to load. Space that was only reserved is in no segment, and starts undefined.
struct Segment {
  Space space = Space::kP;
  Address address = 0;
  std::vector<std::uint32_t> words;  ///< data words in their low 24 bits
};

/// A label, with the words that belong to it.
struct Symbol {
  std::string name;
  Space space = Space::kP;
  Address address = 0;
  Address words = 0;
  std::optional<int> fraction_bits;  ///< its Q format, if the source gives one
  Place place;
};

/// The source of an instruction, or of a step of a chain.
struct SourceLine {
  Space space = Space::kP;
  Address address = 0;
  Place place;
  std::vector<Place> expanded_from;  ///< the macro calls that led here, innermost first
};

/// A row of the profile: instructions from `begin` up to `end`. Ranges may share a name.
struct Function {
  std::string name;
  Address begin = 0;
  Address end = 0;
};

struct ChainStep {
  std::string name;  ///< its row of the profile: the HEAR function's name, unless the source says
  Address address = 0;
};

struct Chain {
  std::string name;
  Address address = 0;
  std::vector<ChainStep> steps;
};

/// A note on the instruction at `address`. It costs no cycles, and takes effect just before the
/// instruction executes.
struct Mark {
  enum class Kind : std::uint8_t {
    kProbe,      ///< sample `words` words of data; the Nth sample describes frame N
    kDecision,   ///< sample one word: the index of a label, or a negative number for none
    kFrameDone,  ///< the work of one more frame is complete
    kLoopBound,  ///< the loop that starts or closes here makes at most `bound` passes
    kSaturates,  ///< saturation or wrap-around is intended here; also on a step of a chain
  };
  Kind kind = Kind::kFrameDone;
  Space space = Space::kP;
  Address address = 0;
  std::string name;  ///< of a probe, or of a decision other than the main one
  Space data_space = Space::kX;
  Address data_address = 0;
  Address words = 0;
  int fraction_bits = 0;
  std::uint32_t bound = 0;
  Place place;
};

/// A number in an instruction or a data word that the source wrote as a label, or a label plus an
/// offset. Checks learn from it which buffer a pointer is meant for. Image files leave these out.
struct LabelUse {
  /// In place of a symbol: the number is the distance from one label to another.
  static constexpr int kDistance = -1;

  Space space = Space::kP;
  Address address = 0;
  std::int64_t value = 0;
  int symbol = 0;  ///< index into Image::symbols
};

/// Words of each memory, reserved ones included.
struct MemoryWords {
  Address x = 0;
  Address y = 0;
  Address shared = 0;
  Address program = 0;
};

struct Image {
  std::vector<Segment> segments;
  std::vector<Symbol> symbols;
  std::vector<SourceLine> lines;
  std::vector<Function> functions;
  std::vector<Chain> chains;
  std::vector<Mark> marks;
  MemoryWords used;
  std::vector<LabelUse> label_uses;
};

}  // namespace earsim
