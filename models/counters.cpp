#include "models/counters.hpp"

#include <algorithm>
#include <bit>
#include <functional>

namespace earsim {
namespace {

template <typename Counts, typename Operation>
Counts& combine(Counts& left, const Counts& right, Operation operation) {
  using Array = std::array<std::uint64_t, sizeof(Counts) / sizeof(std::uint64_t)>;
  auto result = std::bit_cast<Array>(left);
  std::ranges::transform(result, std::bit_cast<Array>(right), result.begin(), operation);
  return left = std::bit_cast<Counts>(result);
}

template <typename Counts>
Counts total_of(const std::vector<Counts>& rows) {
  Counts total;
  for (const Counts& row : rows) total += row;
  return total;
}

template <typename Counts>
void subtract_rows(std::vector<Counts>& later, const std::vector<Counts>& earlier) {
  for (std::size_t row = 0; row < earlier.size(); ++row) {
    combine(later.at(row), earlier[row], std::minus<>());
  }
}

void add_row(std::vector<std::string>& rows, const std::string& name) {
  if (!std::ranges::contains(rows, name)) rows.push_back(name);
}

std::vector<std::string> with_other_last(std::vector<std::string> rows) {
  std::erase(rows, "other");
  rows.emplace_back("other");
  return rows;
}

}  // namespace

CfxCounts& operator+=(CfxCounts& sum, const CfxCounts& counts) {
  return combine(sum, counts, std::plus<>());
}

HearCounts& operator+=(HearCounts& sum, const HearCounts& counts) {
  return combine(sum, counts, std::plus<>());
}

HearCounts operator*(HearCounts counts, std::uint64_t times) {
  return combine(counts, {}, [=](std::uint64_t count, std::uint64_t) { return count * times; });
}

CfxCounts Counters::cfx_total() const { return total_of(cfx); }
HearCounts Counters::hear_total() const { return total_of(hear); }

Counters operator-(Counters later, const Counters& earlier) {
  subtract_rows(later.cfx, earlier.cfx);
  subtract_rows(later.hear, earlier.hear);
  combine(later.system, earlier.system, std::minus<>());
  return later;
}

std::vector<std::string> cfx_rows(const Image& image) {
  std::vector<std::string> rows;
  for (const Function& function : image.functions) add_row(rows, function.name);
  return with_other_last(rows);
}

std::vector<std::string> hear_rows(const Image& image) {
  std::vector<std::string> rows;
  for (const Chain& chain : image.chains) {
    for (const ChainStep& step : chain.steps) add_row(rows, step.name);
  }
  return with_other_last(rows);
}

int row_index(const std::vector<std::string>& rows, const std::string& name) {
  return static_cast<int>(std::ranges::find(rows, name) - rows.begin());
}

}  // namespace earsim
