// Compares probes with the model's references, and with a user's expected values.
#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "models/chip.hpp"
#include "sim/check/expected.hpp"
#include "sim/check/finding.hpp"
#include "sim/run/design.hpp"
#include "sim/run/outcome.hpp"

namespace earsim::check {

/// A reference takes its audio whole, so these bound the memory that a long recording needs.
inline constexpr int kGoldenSeconds = 600;
inline constexpr int kStageErrorSeconds = 60;

struct Comparison {
  std::string probe;
  std::string against;  ///< a path; empty for the model's bit-exact reference
  double tolerance = 0;
  std::uint64_t frames = 0;
  double worst = 0;  ///< the largest difference
};

/// Of a probe against the floating-point reference.
struct StageError {
  std::string probe;
  std::uint64_t frames = 0;
  double signal_energy = 0;
  double error_energy = 0;
  double worst = 0;
};

struct Verdicts {
  std::vector<Finding> findings;
  std::vector<Comparison> comparisons;
  std::vector<StageError> stage_errors;
};

class Golden : public Observer {
 public:
  Golden(const Design& design, const Image& image, std::span<const Expectation> expectations);

  /// Takes each block of input, channels interleaved.
  void hear(std::span<const Word24> words);
  /// After the run.
  Verdicts judge(const Outcome& outcome) const;

  unsigned interests() const override { return kMarks; }
  bool wants(const Mark& mark) const override { return tracks_.contains(track_name(mark)); }
  void start(Chip& chip) override { chip_ = &chip; }
  void mark(const Mark& mark, Cycles cycle) override;

 private:
  /// The samples of a probe, or of a decision.
  struct Track {
    const Mark* mark = nullptr;  ///< the first of its name
    std::uint64_t wanted = 0;    ///< frames to keep
    std::uint64_t frames = 0;    ///< sampled, whether kept or not
    std::vector<Word24> words;
    std::vector<std::pair<std::uint64_t, const Mark*>> samplers;  ///< from which frame, which mark

    const Mark& sampler(std::uint64_t frame) const;
  };

  static std::string track_name(const Mark& mark);
  std::string element_name(const Mark& mark, std::size_t element) const;
  const Track* track_for(const host::ProbeValues& probe) const;
  std::uint64_t frames_within(int seconds) const;
  std::optional<host::Reference> reference(int seconds, host::Arithmetic arithmetic) const;
  void compare(const Track& track, const Expectation& expected, bool must_end,
               Verdicts& verdicts) const;
  void compare_with_model(bool ran_through, Verdicts& verdicts) const;
  void measure_stages(Verdicts& verdicts) const;

  const Design& design_;
  std::span<const Expectation> expectations_;
  Chip* chip_ = nullptr;
  std::map<std::string, Track> tracks_;
  std::vector<Word24> samples_;  ///< of the first channel
  std::size_t samples_wanted_ = 0;
};

}  // namespace earsim::check
