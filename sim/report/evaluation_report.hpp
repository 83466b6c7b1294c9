// Accuracy, for the terminal and as JSON.
#pragma once

#include <string>
#include <vector>

#include "sim/eval/evaluation.hpp"
#include "sim/report/json.hpp"

namespace earsim {

std::string evaluation_text(const Design& design, const Evaluation& evaluation);
Json evaluation_json(const Evaluation& evaluation);

/// A run against its true labels.
std::string stream_score_text(const StreamScore& score);
Json stream_score_json(const StreamScore& score);

/// "a.wav, b.wav and 3 more: the audio is silent".
std::string remark_text(const ClipRemark& remark);

}  // namespace earsim
