// Firmware folders made from a lone source, for the tests of `earsim check`.
#pragma once

#include <fmt/core.h>

#include <string>

#include "support/signals.hpp"

namespace earsim::test {

/// Writes a manifest for a source that may use the switch FAULTY, and returns its folder. Sources
/// that say `halt` have no frames.
inline std::string firmware_around(const TemporaryFolder& folder, const std::string& source) {
  const bool has_frames = !read_file(source).contains(" halt");
  folder.write(
      "firmware/firmware.yaml",
      fmt::format("format: 1\nsources: [\"{}\"]\nsample_rate: 16 kHz\n{}"
                  "parameters:\n  faulty: {{type: boolean, default: false, description: x}}\n",
                  source, has_frames ? "hop: 16\n" : ""));
  return folder.path("firmware");
}

inline std::string gallery_path(const std::string& name = "") {
  return project_path("tests/sim/check/gallery/" + name);
}

}  // namespace earsim::test
