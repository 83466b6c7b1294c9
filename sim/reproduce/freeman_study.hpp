// The part of the accuracy study that repeats Freeman et al.'s many training runs.
#pragma once

#include "sim/eval/evaluation.hpp"
#include "sim/reproduce/accuracy_study.hpp"

namespace earsim {

Json measure_freeman(const StudyOptions& options);
/// The paper's four classes of that folder, decoded.
Corpus freeman_corpus(const std::string& folder);

/// From reset until one of Freeman's classifiers has decided on a window with no repeated block.
double seconds_to_fill_window(const Design& design);

/// Assembles and evaluates. A firmware failure is thrown, since it would void the study.
Evaluation checked_evaluation(const Design& design, const Corpus& corpus,
                              EvaluationOptions options);

}  // namespace earsim
