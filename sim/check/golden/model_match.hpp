// Runs a model's references beside the firmware, and holds each stage against them.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "sim/check/golden/differences.hpp"
#include "sim/check/golden/frame_pairs.hpp"

namespace earsim::check {

/// The error against floating point is measured on this much of a recording.
inline constexpr int kStageErrorSeconds = 60;
/// A probe that gets this far ahead of the audio, or behind it, is compared no further.
inline constexpr int kOutOfStepSeconds = 60;

class ModelMatch {
 public:
  /// A probe that both the firmware and the reference have, or the decision.
  class Stage {
   public:
    void add_sample(const Mark& mark, std::span<const double> values);

   private:
    friend class ModelMatch;
    Stage(const Mark& mark, std::size_t index, std::uint64_t most_waiting,
          std::uint64_t frames_to_measure);
    void compare(std::span<const double> exact);
    void measure(std::span<const double> ideal);
    std::optional<Finding> finding(const Design& design, bool ran_through) const;

    const Mark* mark_;   ///< the first of its name
    std::size_t index_;  ///< in Reference::probes; for the decision, their number
    std::uint64_t frames_to_measure_;
    std::uint64_t sampled_ = 0;  ///< frames
    FramePairs exact_;
    FramePairs ideal_;
    Differences differences_;
    StageError error_;
  };

  /// `measures_stages`: against the floating-point reference as well.
  ModelMatch(const Design& design, const Image& image, bool measures_stages);

  /// Null if the reference says nothing of what this mark samples.
  Stage* stage_of(const Mark& mark);
  /// Takes each block of input, channels interleaved.
  void hear(std::span<const Word24> words);
  /// Ends the audio, and adds the verdicts. A run that failed has its own finding, and owes no
  /// frames.
  void judge(bool ran_through, Verdicts& verdicts);

 private:
  void run_references(host::Piece piece);

  const Design& design_;
  std::unique_ptr<host::ReferenceStream> exact_;
  std::unique_ptr<host::ReferenceStream> ideal_;  ///< null once it has done its part
  std::vector<Stage> stages_;                     ///< in the order of the signal path
  std::vector<Word24> samples_;                   ///< not yet passed on; channels interleaved
  bool has_heard_ = false;
};

}  // namespace earsim::check
