#include "firmware/host/model_text/usual_range.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace earsim::host {
namespace {

/// Left out at each end, so that a few clicks and gaps do not stretch the range.
constexpr double kOutlierShare = 0.002;
/// Added at each end, as a part of the range: new recordings of a known class stray a little.
constexpr double kRangeMargin = 0.1;
constexpr double kLargestFeature = 1000;

}  // namespace

UsualRange::UsualRange(std::span<const double> vectors, std::size_t width) {
  std::vector<double> column(vectors.size() / width);
  const auto outliers = static_cast<std::size_t>(kOutlierShare * column.size());
  const auto ranked = [&](std::size_t rank) {
    std::ranges::nth_element(column, column.begin() + rank);
    return column[rank];
  };
  for (std::size_t feature = 0; feature < width; ++feature) {
    for (std::size_t row = 0; row < column.size(); ++row) {
      column[row] = vectors[row * width + feature];
    }
    const double low = ranked(outliers);
    const double high = ranked(column.size() - 1 - outliers);
    low_.push_back(low - kRangeMargin * (high - low));
    high_.push_back(high + kRangeMargin * (high - low));
  }
}

UsualRange::UsualRange(ModelReader& reader, std::size_t width)
    : low_(reader.rows("usual_low", 1, width, -kLargestFeature, kLargestFeature)),
      high_(reader.rows("usual_high", 1, width, -kLargestFeature, kLargestFeature)) {}

void UsualRange::write(ModelWriter& writer) const {
  writer.rows("usual_low", low_, low_.size());
  writer.rows("usual_high", high_, high_.size());
}

std::optional<std::string> UsualRange::unfamiliar(std::span<const double> vectors,
                                                  std::string (*feature_name)(std::size_t)) const {
  const std::size_t width = low_.size();
  for (std::size_t feature = 0; feature < width; ++feature) {
    std::size_t outside = 0;
    for (std::size_t index = feature; index < vectors.size(); index += width) {
      if (vectors[index] < low_[feature] || vectors[index] > high_[feature]) ++outside;
    }
    if (2 * outside > vectors.size() / width) {
      return fmt::format("its {} is mostly outside the range of the training audio",
                         feature_name(feature));
    }
  }
  return std::nullopt;
}

}  // namespace earsim::host
