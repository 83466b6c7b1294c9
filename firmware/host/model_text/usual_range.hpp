// The span of each feature in training. A model carries it, to tell when audio is unfamiliar.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "firmware/host/model_text/model_text.hpp"

namespace earsim::host {

/// Feature vectors are passed row after row.
class UsualRange {
 public:
  /// There must be at least one vector.
  UsualRange(std::span<const double> vectors, std::size_t width);
  UsualRange(ModelReader& reader, std::size_t width);
  void write(ModelWriter& writer) const;

  /// A clause on the first feature that is out of range in most of the vectors.
  std::optional<std::string> unfamiliar(std::span<const double> vectors,
                                        std::string (*feature_name)(std::size_t)) const;

 private:
  std::vector<double> low_;
  std::vector<double> high_;
};

}  // namespace earsim::host
