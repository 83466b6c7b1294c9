// Filters in the time domain. Their state lies in memory, and is all zero for a filter at rest.
#include <algorithm>
#include <array>
#include <span>
#include <utility>

#include "isa/hear/arithmetic.hpp"
#include "isa/hear/definition.hpp"

namespace earsim::hear {
namespace {

constexpr int kMaxBlock = 1024;
constexpr int kMaxTaps = 1024;
constexpr int kMaxSections = 64;
constexpr int kSectionCoefficients = 5;
constexpr int kSectionState = 4;
/// Q22, since a stable section's feedback coefficient reaches 2.
constexpr int kSectionFractionBits = kFractionBits - 1;

int history_words(const Fields& fields) { return fields[kLength] - 1; }
int section_words(const Fields& fields) { return kSectionCoefficients * fields[kRows]; }
int section_state_words(const Fields& fields) { return kSectionState * fields[kRows]; }

EARSIM_KERNEL int fir_kernel(const Fields& fields, const Buffers& buffers) {
  const int count = fields[kCount];
  const int taps = fields[kLength];
  const int history = history_words(fields);
  std::array<Word24, kMaxTaps + kMaxBlock> signal;
  std::copy_n(buffers.read[kState], history, signal.begin());
  std::copy_n(buffers.read[kInput], count, signal.begin() + history);
  std::copy_n(signal.begin() + count, history, buffers.write[kState]);

  std::array<Word24, kMaxTaps> oldest_first;
  std::reverse_copy(buffers.read[kTable], buffers.read[kTable] + taps, oldest_first.begin());
  const int bits = product_bits(fields);
  int saturated = 0;
  for (int i = 0; i < count; ++i) {
    const std::int64_t sum = sum_of_products(&signal[i], oldest_first.data(), taps);
    buffers.write[kOutput][i] = narrow_sum(sum, bits, saturated);
  }
  return saturated;
}

/// Direct form I, which rounds once a sample and cannot overflow inside.
int run_section(const Word24* coefficients, Word24* state, std::span<Word24> signal) {
  using Wide = std::int64_t;
  const auto [b0, b1, b2, a1, a2] = std::array<Wide, kSectionCoefficients>{
      coefficients[0], coefficients[1], coefficients[2], coefficients[3], coefficients[4]};
  auto [x1, x2, y1, y2] = std::array{state[0], state[1], state[2], state[3]};
  int saturated = 0;
  for (Word24& sample : signal) {
    const Wide sum = b0 * sample + b1 * x1 + b2 * x2 - a2 * y2 - a1 * y1;
    x2 = std::exchange(x1, sample);
    sample = narrow_sum(sum, kSectionFractionBits, saturated);
    y2 = std::exchange(y1, sample);
  }
  std::ranges::copy(std::array{x1, x2, y1, y2}, state);
  return saturated;
}

int biquad_kernel(const Fields& fields, const Buffers& buffers) {
  const std::span signal(buffers.write[kOutput], fields[kCount]);
  std::copy_n(buffers.read[kInput], signal.size(), signal.begin());
  std::copy_n(buffers.read[kState], section_state_words(fields), buffers.write[kState]);
  int saturated = 0;
  for (int section = 0; section < fields[kRows]; ++section) {
    saturated += run_section(buffers.read[kTable] + kSectionCoefficients * section,
                             buffers.write[kState] + kSectionState * section, signal);
  }
  return saturated;
}

double fir_cycles(const Fields& fields, const Costs& costs) {
  const int operations = (fields[kLength] + 1) * turns(fields[kCount], costs);
  return costs.vector_setup +
         costs.vector_operation * (operations + turns(history_words(fields), costs));
}

Events fir_events(const Fields& fields) {
  return Events{1, 1, 2, 0} * (fields[kLength] * fields[kCount]) +
         Events{0, 1, 0, 1} * fields[kCount] + Events{0, 0, 1, 1} * history_words(fields);
}

/// A section needs its own last output, so lanes help only by taking a section each.
double biquad_cycles(const Fields& fields, const Costs& costs) {
  const int for_section =
      (kSectionCoefficients + 1) * fields[kCount] + kSectionCoefficients + 2 * kSectionState;
  return costs.vector_setup + costs.vector_operation * for_section * turns(fields[kRows], costs);
}

Events biquad_events(const Fields& fields) {
  const Events for_sample{kSectionCoefficients, kSectionCoefficients + 1, 1, 1};
  const Events to_start{0, 0, kSectionCoefficients + kSectionState, kSectionState};
  return (for_sample * fields[kCount] + to_start) * fields[kRows];
}

}  // namespace

std::vector<Function> filter_functions() {
  const Parameter count = integer("count", kCount, 1, kMaxBlock, {}, "samples");
  return {
      {"fir",
       "output[n] = the sum of coefficients[k] * input[n - k]",
       {input_vector(), reads("coefficients", kTable, length_words, "`taps` words, Q23"),
        keeps(history_words, "`taps` - 1 words: the latest inputs, oldest first"), output_vector(),
        count, integer("taps", kLength, 2, kMaxTaps, {}, "of the filter"), shift_parameter()},
       {"vector_setup + vector_operation * ((taps + 1) * count + taps - 1)", Basis::kAssumed,
        fir_cycles},
       fir_events,
       fir_kernel},
      {"biquad",
       "A cascade of sections y[n] = b0 x[n] + b1 x[n-1] + b2 x[n-2] - a1 y[n-1] - a2 y[n-2]",
       {input_vector(),
        reads("coefficients", kTable, section_words, "b0, b1, b2, a1, a2 for each section, Q22"),
        keeps(section_state_words, "x[n-1], x[n-2], y[n-1], y[n-2] for each section"),
        output_vector(), count, integer("sections", kRows, 1, kMaxSections, 1, "of the cascade")},
       {"vector_setup + vector_operation * sections * (6 count + 13)", Basis::kAssumed,
        biquad_cycles},
       biquad_events,
       biquad_kernel},
  };
}

}  // namespace earsim::hear
