#include "sim/config/chip_settings.hpp"

namespace earsim {

Settings chip_settings() {
  using Type = Declaration::Type;
  Settings settings;
  settings.declare({"clock", Type::kReal, "Hz", 1e4, 1e9, "The clock of the chip"});
  settings.declare({"input.gain", Type::kReal, "dB", -120, 60, "Gain before the converters"});
  settings.declare({"memory.x", Type::kInteger, "words", 0, kMaxPrivateWords, "X RAM"});
  settings.declare({"memory.y", Type::kInteger, "words", 0, kMaxPrivateWords, "Y RAM"});
  settings.declare({"memory.shared", Type::kInteger, "words", 0, kMaxSharedWords, "Shared RAM"});
  settings.declare({"memory.program", Type::kInteger, "words", 1, kMaxProgramWords, "Program RAM"});
  return settings;
}

MemoryWords memory_capacity(const Settings& settings) {
  const auto words = [&](const char* key) { return static_cast<Address>(settings.number(key)); };
  return {words("memory.x"), words("memory.y"), words("memory.shared"), words("memory.program")};
}

}  // namespace earsim
