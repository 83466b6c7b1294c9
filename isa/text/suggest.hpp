#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace earsim {

/// "; did you mean 'NAME'?" for the known name closest to a misspelt one, or "" if none is close.
std::string did_you_mean(std::string_view name, const std::vector<std::string>& known);

/// The same, among the names of `items`. `name_of` is a function or a pointer to a member.
std::string did_you_mean(std::string_view name, const auto& items, auto name_of) {
  std::vector<std::string> known;
  known.reserve(std::size(items));
  for (const auto& item : items) known.emplace_back(std::invoke(name_of, item));
  return did_you_mean(name, known);
}

}  // namespace earsim
