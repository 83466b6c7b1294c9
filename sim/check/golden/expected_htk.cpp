#include <endian.h>
#include <fmt/core.h>

#include <bit>
#include <cmath>
#include <cstring>

#include "isa/text/input_error.hpp"
#include "sim/check/golden/expected_formats.hpp"

namespace earsim::check {
namespace {

// An HTK parameter file is big-endian: a header, then a vector for each frame.
constexpr std::size_t kHtkHeaderBytes = 12;
constexpr std::uint16_t kHtkCompressed = 02000;
constexpr std::uint16_t kHtkChecksummed = 010000;
/// A compressed file starts with a scale and an offset for each element, counted as four frames.
constexpr std::size_t kHtkCompressionFrames = 4;

class HtkFile {
 public:
  explicit HtkFile(std::string_view bytes) : bytes_(bytes) {}

  /// Whether the header agrees with the length. Nothing else may be asked unless it does.
  bool is_whole() const {
    return bytes_.size() >= kHtkHeaderBytes && rows() >= first_row() &&
           bytes_.size() ==
               kHtkHeaderBytes + rows() * row_bytes() + (has(kHtkChecksummed) ? 2 : 0) &&
           row_bytes() % element_bytes() == 0;
  }
  std::size_t frames() const { return rows() - first_row(); }
  std::size_t width() const { return row_bytes() / element_bytes(); }

  double value(std::size_t frame, std::size_t element) const {
    const std::size_t at =
        kHtkHeaderBytes + (first_row() + frame) * row_bytes() + element * element_bytes();
    if (!has(kHtkCompressed)) return float_at(at);
    const double scale = float_at(kHtkHeaderBytes + sizeof(float) * element);
    const double offset = float_at(kHtkHeaderBytes + sizeof(float) * (width() + element));
    return (static_cast<std::int16_t>(short_at(at)) + offset) / scale;
  }

 private:
  std::size_t rows() const { return long_at(0); }
  std::size_t row_bytes() const { return short_at(8); }
  bool has(std::uint16_t qualifier) const { return (short_at(10) & qualifier) != 0; }
  std::size_t first_row() const { return has(kHtkCompressed) ? kHtkCompressionFrames : 0; }
  std::size_t element_bytes() const {
    return has(kHtkCompressed) ? sizeof(std::int16_t) : sizeof(float);
  }

  template <typename Unsigned>
  Unsigned raw_at(std::size_t at) const {
    Unsigned value = 0;
    std::memcpy(&value, &bytes_[at], sizeof value);
    return value;
  }
  std::uint16_t short_at(std::size_t at) const { return be16toh(raw_at<std::uint16_t>(at)); }
  std::uint32_t long_at(std::size_t at) const { return be32toh(raw_at<std::uint32_t>(at)); }
  double float_at(std::size_t at) const { return std::bit_cast<float>(long_at(at)); }

  std::string_view bytes_;
};

}  // namespace

void read_expected_htk(std::string_view bytes, std::size_t width, Expectation& expectation) {
  const Place place{expectation.path};
  const HtkFile file(bytes);
  if (!file.is_whole()) {
    throw InputError(place, "this is neither CSV nor a whole, big-endian HTK feature file");
  }
  if (file.width() != width) {
    throw InputError(place, fmt::format("a frame has {} values here, but the probe '{}' has {}",
                                        file.width(), expectation.probe, width));
  }
  for (std::size_t frame = 0; frame < file.frames(); ++frame) {
    expectation.frames.push_back(frame);
    for (std::size_t element = 0; element < width; ++element) {
      const double value = expectation.values.emplace_back(file.value(frame, element));
      if (!std::isfinite(value)) {
        throw InputError(place, fmt::format("frame {} holds {}", frame, value));
      }
    }
  }
}

}  // namespace earsim::check
