// Scores a classifier by running every clip of a corpus through the simulated chip, from reset.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "isa/assembler/image.hpp"
#include "sim/eval/corpus.hpp"
#include "sim/eval/scoring.hpp"
#include "sim/eval/speech_in_noise.hpp"
#include "sim/run/design.hpp"
#include "sim/run/simulate.hpp"

namespace earsim {

struct EvaluationOptions {
  int jobs = 1;
  Engine engine = default_engine();
  /// Frames that end before this time are left out of each clip's score.
  double skip_seconds = 0;
  bool allow_training_audio = false;
  /// Also run the clips joined in one shuffled stream, which doubles the work.
  bool stream = true;
  bool speech_in_noise = false;  ///< also score that flag on mixtures, if the firmware has it
  bool judge_audio = true;       ///< warn of clips that are unfit for the model
  std::string progress_label;    ///< of a bar on the terminal; without one there is none
};

struct Evaluation {
  std::vector<std::string> labels;  ///< the design's
  std::vector<ClipScore> clips;     ///< in frames
  double seconds = 0;
  std::vector<std::string> notes;
  std::vector<ClipRemark> warnings;
  std::vector<ClipRemark> failures;  ///< faults and missed deadlines
  bool faulted = false;              ///< some of those are faults

  std::optional<Outcome> stream;
  StreamScore stream_score;
  std::vector<SpeechInNoiseRow> speech_in_noise;  ///< by the corpus's labels

  /// Does nothing if the run passed.
  void add_failure(const Outcome& outcome, const std::string& clip);
};

/// Those classes of `folder` that the design knows. A note names the others.
Corpus scoring_corpus(const Design& design, const std::string& folder);

/// Forks a worker for each clip, so this process must not have simulated. Throws InputError for an
/// unreadable clip, or one that the model was trained on.
Evaluation evaluate(const Design& design, const Image& image, const Corpus& corpus,
                    const EvaluationOptions& options);

}  // namespace earsim
