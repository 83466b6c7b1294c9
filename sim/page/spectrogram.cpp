#include "sim/page/spectrogram.hpp"

#include <png.h>
#include <yaml-cpp/binary.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <stdexcept>

namespace earsim {
namespace {

constexpr int kShades = 64;

/// Red, green and blue of each shade. It gets lighter all the way, so it prints in grey too.
std::vector<png_byte> shade_colours() {
  constexpr std::array<std::array<double, 3>, 5> kStops{
      {{8, 10, 28}, {58, 32, 110}, {170, 56, 112}, {244, 140, 72}, {255, 248, 200}}};
  std::vector<png_byte> colours;
  for (int shade = 0; shade < kShades; ++shade) {
    const double position = static_cast<double>(shade * (kStops.size() - 1)) / kShades;
    const auto stop = static_cast<std::size_t>(position);
    for (std::size_t part = 0; part < 3; ++part) {
      colours.push_back(static_cast<png_byte>(
          std::lerp(kStops[stop][part], kStops[stop + 1][part], position - std::floor(position))));
    }
  }
  return colours;
}

/// Row by row, from the highest frequency down.
std::vector<png_byte> shades_of(const std::vector<SpectrumColumn>& columns) {
  float loudest = 0;
  for (const SpectrumColumn& column : columns)
    loudest = std::max(loudest, std::ranges::max(column));
  std::vector<png_byte> shades;
  for (std::size_t bin = columns.front().size(); bin-- > 0;) {
    for (const SpectrumColumn& column : columns) {
      const double level =
          column[bin] > 0 ? 1 + 20 * std::log10(column[bin] / loudest) / kSpectrogramDecibels : 0;
      shades.push_back(static_cast<png_byte>(std::max(level, 0.0) * (kShades - 1)));
    }
  }
  return shades;
}

}  // namespace

std::string spectrogram_url(const std::vector<SpectrumColumn>& columns) {
  png_image image{.version = PNG_IMAGE_VERSION,
                  .width = static_cast<png_uint_32>(columns.size()),
                  .height = static_cast<png_uint_32>(columns.front().size()),
                  .format = PNG_FORMAT_RGB_COLORMAP,
                  .flags = PNG_IMAGE_FLAG_FAST,
                  .colormap_entries = kShades};
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
  std::vector<unsigned char> bytes(size);
  if (png_image_write_to_memory(&image, bytes.data(), &size, 0, shades_of(columns).data(), 0,
                                shade_colours().data()) == 0) {
    throw std::runtime_error(std::string("cannot encode the spectrogram: ") + image.message);
  }
  return "data:image/png;base64," + YAML::EncodeBase64(bytes.data(), size);
}

}  // namespace earsim
