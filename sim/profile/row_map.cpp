#include "sim/profile/row_map.hpp"

#include <algorithm>

namespace earsim {

RowMap::RowMap(const Image& image) : cfx_names(cfx_rows(image)), hear_names(hear_rows(image)) {
  for (const Function& function : image.functions) {
    if (function.end > cfx_rows_.size()) cfx_rows_.resize(function.end, cfx_names.size() - 1);
    std::fill(cfx_rows_.begin() + function.begin, cfx_rows_.begin() + function.end,
              row_index(cfx_names, function.name));
  }
  for (const Chain& chain : image.chains) {
    for (const ChainStep& step : chain.steps) {
      hear_rows_[step.address] = row_index(hear_names, step.name);
    }
  }
}

}  // namespace earsim
