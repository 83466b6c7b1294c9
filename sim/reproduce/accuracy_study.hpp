// Trains and scores everything that the two papers' accuracy figures need, on the simulated chip.
// The result is JSON, since it is also stored with the default models:
//
//   models.FIRMWARE   each default classifier on unseen recordings, as `eval` gives it
//   dong.N            `unseen` likewise for N cepstra; `same`, over draws of the paper's protocol
//   freeman.PROTOCOL.FIRMWARE.N   mean and best of many single runs, for each size N
#pragma once

#include <array>
#include <functional>
#include <string>
#include <vector>

#include "sim/report/json.hpp"
#include "sim/run/design.hpp"

namespace earsim {

inline constexpr std::array kDongCepstra{2, 4, 6, 8};
inline constexpr std::array kPaperClassifiers{"hmm", "ann", "wann", "dhmm"};

/// One of Freeman's classifiers, and the size that the paper varies.
struct FreemanSeries {
  const char* firmware;
  const char* parameter;
  int first;
  int last;
  int chosen;  ///< the size in the paper's tables
  int runs;    ///< as many as the paper averages
};
inline constexpr std::array kFreemanSeries{FreemanSeries{"ann", "hidden", 4, 10, 5, 50},
                                           FreemanSeries{"dhmm", "codebook", 3, 6, 4, 5},
                                           FreemanSeries{"wann", "window", 2, 5, 2, 50}};

struct StudyOptions {
  std::string train_corpus;
  std::string corpus;
  int jobs = 1;
  int most_runs = 50;                                ///< caps the runs and draws behind each figure
  std::function<void(const std::string&)> progress;  ///< told of each step as it begins
};

/// Throws InputError if a corpus lacks a class, or enough of one, so that the long work need not
/// find that out.
void check_study_corpora(const StudyOptions& options);
Json measure_accuracy(const StudyOptions& options);
/// The result that is kept with the default models.
Json stored_accuracy();

/// A built-in firmware with one parameter set.
DesignRequest request_with_parameter(const std::string& firmware, const std::string& parameter,
                                     int value);

/// The default models that are not those whose accuracy `stored` gives.
std::vector<std::string> models_changed_since(const Json& stored);

}  // namespace earsim
