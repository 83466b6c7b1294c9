#include "sim/check/ranges.hpp"

#include <bit>

namespace earsim::check {

std::vector<Range> ranges_of(const ProgramMap& map, const Measurements& measurements) {
  constexpr int kSpareBits = 1;
  std::vector<Range> ranges;
  for (std::size_t id = 0; id < map.buffers().size(); ++id) {
    const Symbol* symbol = map.buffers()[id].symbol;
    // A chain's words are parameters, not data.
    if (symbol == nullptr || map.line({symbol->space, symbol->address}) != nullptr) continue;
    const std::uint32_t widest = measurements.widest_values[id];
    const auto magnitude = static_cast<Word24>((widest + 1) / 2);
    Range range{symbol, to_real(magnitude, symbol->fraction_bits.value_or(0)),
                kFractionBits - static_cast<int>(std::bit_width(widest / 2))};
    if (symbol->fraction_bits && widest > 0) {
      range.suggested_fraction_bits = *symbol->fraction_bits + range.headroom_bits - kSpareBits;
    }
    ranges.push_back(range);
  }
  return ranges;
}

}  // namespace earsim::check
