#include "sim/check/golden/golden.hpp"

#include <algorithm>

#include "isa/cfx/machine.hpp"
#include "sim/run/probe_files.hpp"

namespace earsim::check {
namespace {

/// The assembler sees to it that all the words lie in one RAM.
const Word24* sampled_words(const Chip& chip, const Mark& mark) {
  if (mark.data_space == Space::kX && mark.data_address >= kSharedBase) {
    return &chip.shared_ram()[mark.data_address - kSharedBase];
  }
  return &chip.machine().ram[static_cast<int>(mark.data_space)][mark.data_address];
}

}  // namespace

void Golden::FileMatch::add_sample(const Mark& mark, std::span<const double> values) {
  const std::uint64_t frame = samples++;
  const std::uint64_t row = differences.comparison().frames;
  if (row == expected->frames.size() || expected->frames[row] != frame) return;
  differences.add(frame, mark, values, &expected->values[row * values.size()]);
}

std::optional<Finding> Golden::FileMatch::finding(const Design& design) const {
  const std::uint64_t end = expected->frames.empty() ? 0 : expected->frames.back() + 1;
  std::optional<Finding> wrong = differences.wrong_value(design);
  if (!wrong && (end == 0 || samples < end)) return differences.wrong_length(samples, end);
  return wrong;
}

Golden::Golden(const Design& design, const Image& image, std::span<const Expectation> expectations,
               bool measures_stages)
    : design_(design), marks_(image.marks), model_(design, image, measures_stages) {
  for (const Expectation& expected : expectations) {
    const Place place{expected.path};
    const Mark& probe = find_probe(image, expected.probe, place);
    files_.push_back({&expected, {probe, expected.path, expected.tolerance}});
  }
  for (const Mark& mark : marks_) {
    Tap& tap = taps_.emplace_back(Tap{.stage = model_.stage_of(mark)});
    for (FileMatch& file : files_) {
      if (mark.kind == Mark::Kind::kProbe && mark.name == file.expected->probe) {
        tap.files.push_back(&file);
      }
    }
  }
}

bool Golden::wants(const Mark& mark) const {
  const Tap& tap = taps_[&mark - marks_.data()];
  return tap.stage != nullptr || !tap.files.empty();
}

void Golden::start(Chip& chip) {
  for (const Mark& mark : marks_) {
    if (!wants(mark)) continue;
    Tap& tap = taps_[&mark - marks_.data()];
    tap.words = sampled_words(chip, mark);
    tap.step = to_real(1, mark.fraction_bits);
    tap.values.resize(mark.words);
  }
}

void Golden::mark(const Mark& mark, Cycles) {
  Tap& tap = taps_[&mark - marks_.data()];
  std::transform(tap.words, tap.words + mark.words, tap.values.begin(),
                 [step = tap.step](Word24 word) { return step * word; });
  if (tap.stage != nullptr) tap.stage->add_sample(mark, tap.values);
  for (FileMatch* file : tap.files) file->add_sample(mark, tap.values);
}

Verdicts Golden::judge(const Outcome& outcome) {
  Verdicts verdicts;
  // The reference hears all of the audio, so it says nothing of firmware that lost some.
  if (outcome.deadlines.overruns == 0) model_.judge(!outcome.failed(), verdicts);
  for (const FileMatch& file : files_) {
    verdicts.comparisons.push_back(file.differences.comparison());
    if (const auto finding = file.finding(design_)) verdicts.findings.push_back(*finding);
  }
  return verdicts;
}

}  // namespace earsim::check
