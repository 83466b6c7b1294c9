// What an instruction does with data, worked out from its micro-ops. Nothing here, or anywhere in
// the checks, knows a particular instruction.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "isa/cfx/primitives.hpp"
#include "isa/cfx/register_file.hpp"
#include "isa/cfx/table.hpp"

namespace earsim::check {

/// A cell holds one word: a register, or a part of an accumulator, whose own index stands for its
/// high word. Cells are numbered as cfx::Register, and these follow.
enum Cell : std::uint8_t {
  kXWord = cfx::kA0Guard + 4,  ///< what the instruction loads from X, or stores there
  kYWord,
  kLabel,  ///< its number that the source wrote as a label
  kCellCount,
};

/// Bit N stands for cell N.
using Cells = std::uint64_t;
constexpr Cells cell_bit(int cell) { return Cells{1} << cell; }
inline constexpr Cells kRegisterCells = cell_bit(kXWord) - 1;

/// The register that a cell is, or is a part of.
constexpr int register_of(int cell) { return cell < cfx::kA0Low ? cell : cfx::kA0 + cell % 4; }
/// All cells of a register.
constexpr Cells cells_of(int index) {
  if (!cfx::is_accumulator(index)) return cell_bit(index);
  return cell_bit(index) | cell_bit(cfx::kA0Low + index % 4) | cell_bit(cfx::kA0Guard + index % 4);
}
/// The bits of a register, as it is held, that a cell stands for.
std::uint64_t held_bits(int cell);

template <typename Action>
void for_each_cell(Cells cells, Action action) {
  for (; cells != 0; cells &= cells - 1) action(std::countr_zero(cells));
}

/// How a value is made of cells that may hold pointers.
struct Terms {
  Cells added = 0;
  Cells subtracted = 0;
};

struct Move {
  int target = 0;
  Cells sources = 0;
  Terms terms;
};

/// Of X or Y. Its address is a sum of at most two registers and a number.
struct Access {
  static constexpr int kNone = -1;

  Space space = Space::kX;
  bool write = false;
  int base = kNone;
  int index = kNone;
  std::int64_t offset = 0;
  Terms terms;
};

struct Effects {
  Cells reads = 0;     ///< that anything depends on, the loaded words included
  Cells writes = 0;    ///< the stored words included
  Cells computed = 0;  ///< read by arithmetic, rather than moved about
  Cells steering = 0;  ///< read for an address, a comparison, a choice or the flow of control
  /// If none of these holds a pointer, all that happens to pointers is that `pointers_lost` do.
  Cells pointer_sources = 0;
  Cells pointers_lost = 0;
  int access_count = 0;
  std::array<Access, 2> all_accesses;  ///< in place, as they are on the checker's hottest path
  std::vector<Move> moves;             ///< all read before any writes
  cfx::Flow flow = cfx::Flow::kNext;
  cfx::Condition condition = cfx::Condition::kAlways;  ///< of the flow
  /// The accumulator whose high word it takes as it is, without the guard bits, if any.
  std::optional<int> unguarded;
  bool decides = false;      ///< what it does next depends on a register
  bool moves_by_cc = false;  ///< the effects hold only for the `cc` that they were made for

  std::span<const Access> accesses() const { return std::span(all_accesses).first(access_count); }
};

/// `label` is the number in the instruction that came from a label, if any did.
Effects effects_of(cfx::InstructionWord word, Address address, std::optional<std::int64_t> label,
                   std::int64_t cc);

}  // namespace earsim::check
