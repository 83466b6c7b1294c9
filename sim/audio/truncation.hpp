// Whether an audio file was cut short. Private to this folder.
#pragma once

#include <cstdint>

#include "sim/audio/sound_file.hpp"

namespace earsim {

/// Call at the end of the file, with the number of samples that it gave.
bool was_truncated(const InputFile& input, const SoundFile& sound, std::uint64_t samples);

}  // namespace earsim
