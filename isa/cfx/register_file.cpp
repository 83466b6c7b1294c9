#include "isa/cfx/register_file.hpp"

namespace earsim::cfx {

std::string_view register_name(int index) {
  static constexpr std::array<std::string_view, kA0Guard + 4> kNames = {
      "x0",   "x1",   "y0",   "y1",   "a0",   "a1",   "a2",   "a3",    "r0",    "r1",   "r2",
      "r3",   "r4",   "r5",   "r6",   "r7",   "n0",   "n1",   "n2",    "n3",    "b0",   "b1",
      "b2",   "b3",   "l0",   "l1",   "l2",   "l3",   "cc",   "flags", "latch", "",     "a0.l",
      "a1.l", "a2.l", "a3.l", "a0.h", "a1.h", "a2.h", "a3.h", "a0.g",  "a1.g",  "a2.g", "a3.g"};
  return kNames.at(index);
}

std::optional<int> register_named(std::string_view name) {
  for (int index = 0; index < kLatch; ++index) {
    if (register_name(index) == name) return index;
  }
  return std::nullopt;
}

}  // namespace earsim::cfx
