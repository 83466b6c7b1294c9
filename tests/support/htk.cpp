#include "support/htk.hpp"

#include <fmt/core.h>

#include <bit>
#include <cmath>
#include <sstream>
#include <stdexcept>

#include "sim/audio/source.hpp"
#include "support/files.hpp"

namespace earsim::test {
namespace {

void require_comparable(std::size_t left, std::size_t right) {
  if (left != right || left == 0) {
    throw std::length_error(fmt::format("cannot compare {} values with {}", left, right));
  }
}

}  // namespace

std::string HviteRun::model_path() const { return shared_path("htk/models/" + model + ".mmf"); }

std::string HviteRun::config_path() const {
  return shared_path(fmt::format("htk/config/mfcc_d_{}.cfg", mfcc));
}

std::vector<std::string> HviteRun::decisions(const std::string& clip) const {
  std::istringstream rows(read_file(shared_path("htk/hvite/" + name + ".causal.tsv")));
  std::vector<std::string> labels;
  for (std::string row_clip, first, end, label; rows >> row_clip >> first >> end >> label;) {
    if (row_clip == clip) labels.resize(std::stoul(end), label);
  }
  return labels;
}

const std::vector<HviteRun>& hvite_runs() {
  static const std::vector<HviteRun> runs = {{"mfcc_d_4", "mfcc_d_4", 4, -400},
                                             {"mfcc_d_2", "mfcc_d_2", 2, -640},
                                             {"mfcc_d_6", "mfcc_d_6", 6, -400},
                                             {"mfcc_d_8", "mfcc_d_8", 8, -240},
                                             {"mfcc_d_4.p10", "mfcc_d_4", 4, -10},
                                             {"mfcc_d_4_mix4", "mfcc_d_4_mix4", 4, -400},
                                             {"mfcc_d_4_ergodic", "mfcc_d_4_ergodic", 4, -240},
                                             {"mfcc_d_4_binary", "mfcc_d_4_binary", 4, -400},
                                             {"mfcc_d_4_shared", "mfcc_d_4_shared", 4, -400}};
  return runs;
}

std::string htk_clip_path(const std::string& clip) {
  return shared_path("htk/wav/" + clip + ".wav");
}

std::vector<double> hcopy_features(const std::string& clip, const std::string& config) {
  constexpr std::size_t kHeaderBytes = 12;
  const std::string bytes = read_file(shared_path("htk/features/" + clip + "." + config + ".htk"));
  std::vector<double> values;
  std::uint32_t word = 0;
  for (std::size_t at = kHeaderBytes; at < bytes.size(); ++at) {
    word = word << 8 | static_cast<unsigned char>(bytes[at]);
    if (at % 4 == 3) values.push_back(std::bit_cast<float>(word));
  }
  return values;
}

host::File file_at(const std::string& path) { return {path, read_file(path)}; }

std::vector<Word24> samples_of(const std::string& path) { return read_recording(path, {}).words; }

double rms_difference(std::span<const double> left, std::span<const double> right) {
  require_comparable(left.size(), right.size());
  double sum = 0;
  for (std::size_t index = 0; index < left.size(); ++index) {
    sum += (left[index] - right[index]) * (left[index] - right[index]);
  }
  return std::sqrt(sum / static_cast<double>(left.size()));
}

double share_agreeing(const std::vector<int>& decisions, const std::vector<std::string>& labels,
                      const std::vector<std::string>& expected) {
  require_comparable(decisions.size(), expected.size());
  double agreeing = 0;
  for (std::size_t frame = 0; frame < decisions.size(); ++frame) {
    agreeing += labels.at(decisions[frame]) == expected[frame] ? 1 : 0;
  }
  return agreeing / static_cast<double>(decisions.size());
}

}  // namespace earsim::test
