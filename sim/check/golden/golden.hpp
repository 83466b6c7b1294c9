// Compares probes with the model's references, and with a user's expected values, as the run goes.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "models/chip.hpp"
#include "sim/check/golden/expected.hpp"
#include "sim/check/golden/model_match.hpp"
#include "sim/run/outcome.hpp"

namespace earsim::check {

class Golden : public Observer {
 public:
  /// `image` is the one that runs, and has a probe for each expectation.
  Golden(const Design& design, const Image& image, std::span<const Expectation> expectations,
         bool measures_stages);

  /// Takes each block of input, channels interleaved.
  void hear(std::span<const Word24> words) { model_.hear(words); }
  /// Once, after the run.
  Verdicts judge(const Outcome& outcome);

  unsigned interests() const override { return kMarks; }
  bool wants(const Mark& mark) const override;
  void start(Chip& chip) override;
  void mark(const Mark& mark, Cycles cycle) override;

 private:
  struct FileMatch {
    const Expectation* expected;
    Differences differences;
    std::uint64_t samples = 0;

    void add_sample(const Mark& mark, std::span<const double> values);
    std::optional<Finding> finding(const Design& design) const;
  };

  /// What a mark samples, and who takes it.
  struct Tap {
    ModelMatch::Stage* stage = nullptr;
    std::vector<FileMatch*> files;
    const Word24* words = nullptr;  ///< in the chip's RAM
    double step = 0;
    std::vector<double> values;
  };

  const Design& design_;
  std::span<const Mark> marks_;
  ModelMatch model_;
  std::vector<FileMatch> files_;
  std::vector<Tap> taps_;  ///< for each of `marks_`
};

}  // namespace earsim::check
