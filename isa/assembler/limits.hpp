// Bounds on the work that a source can ask for, far above what a full memory needs.
#pragma once

#include <cstddef>
#include <cstdint>

namespace earsim::assembly {

inline constexpr std::size_t kMaxSourceBytes = std::size_t{4} << 20;
/// Of blocks, macro calls and includes together; and of an expression.
inline constexpr int kMaxDepth = 200;
/// Of a whole program, once expanded. A pass of a repeat counts as a line.
inline constexpr std::int64_t kMaxLines = 500'000;
inline constexpr std::size_t kMaxTokens = 4'000'000;
/// Of blocks that a use of a local name looks beyond, summed over the program.
inline constexpr std::size_t kMaxBlocksSearched = 10'000'000;
inline constexpr std::size_t kMaxNameLength = 255;
inline constexpr std::size_t kMaxParameters = 100;
inline constexpr int kMaxFractionBits = 63;
/// A section is followed past the end of its memory up to here, to tell how much it needs.
inline constexpr std::int64_t kMaxSectionWords = 1 << 20;

}  // namespace earsim::assembly
