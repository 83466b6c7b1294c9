// Scores a firmware's flag `speech_in_noise` on mixtures of a corpus's speech with its noises.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "sim/eval/corpus.hpp"
#include "sim/run/simulate.hpp"

namespace earsim {

/// Speech over noise, in dB, by their unweighted power over the whole mixture.
inline constexpr std::array kSpeechRatios = {-5, 0, 5, 10, 15};

/// Frames, and those of them in which the flag was on.
struct FlagCount {
  double on = 0;
  double frames = 0;

  void add(const Outcome& outcome);
  double share() const { return frames > 0 ? on / frames : 0; }
};

struct SpeechInNoiseRow {
  std::string label;  ///< a class of the corpus
  FlagCount unmixed;
  /// With speech at each ratio; empty for speech and music, which are not noise.
  std::vector<FlagCount> mixed;
};

struct Evaluation;
struct EvaluationOptions;

/// A row for each class of the corpus, with nothing counted; none if the firmware has no such flag
/// or the corpus has no class "speech".
std::vector<SpeechInNoiseRow> speech_in_noise_rows(const Image& image, const Corpus& corpus);

/// Runs the mixtures, each in a worker, and counts them in evaluation.speech_in_noise.
void score_speech_in_noise(const Design& design, const Image& image, const Corpus& corpus,
                           const EvaluationOptions& options, Evaluation& evaluation);

}  // namespace earsim
