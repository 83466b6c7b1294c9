#include "isa/text/suggest.hpp"

#include <algorithm>
#include <numeric>

namespace earsim {
namespace {

std::size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<std::size_t> row(to.size() + 1);
  std::ranges::iota(row, 0);
  for (const char letter : from) {
    std::size_t diagonal = row[0]++;
    for (std::size_t i = 1; i < row.size(); ++i) {
      const std::size_t replaced = diagonal + (letter != to[i - 1] ? 1 : 0);
      diagonal = row[i];
      row[i] = std::min({replaced, row[i] + 1, row[i - 1] + 1});
    }
  }
  return row.back();
}

}  // namespace

std::string did_you_mean(std::string_view name, const std::vector<std::string>& known) {
  // Comparing takes the product of the lengths, and nobody mistypes a name that long.
  constexpr std::size_t kLongestTypedName = 100;
  if (name.size() > kLongestTypedName) return "";
  std::size_t least = 2 + name.size() / 4;
  std::string suggestion;
  for (const std::string& candidate : known) {
    if (candidate.size() >= name.size() + least) continue;
    const std::size_t distance = edit_distance(name, candidate);
    if (distance < least) {
      least = distance;
      suggestion = "; did you mean '" + candidate + "'?";
    }
  }
  return suggestion;
}

}  // namespace earsim
