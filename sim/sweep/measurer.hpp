// From a request to its result, simulating only what the cache lacks. The cache holds counted
// events, never prices, so points that differ only in what events cost share one simulation.
#pragma once

#include <map>
#include <string>
#include <utility>
#include <vector>

#include "sim/run/simulate.hpp"
#include "sim/sweep/cache.hpp"
#include "sim/sweep/row.hpp"
#include "sim/sweep/study.hpp"

namespace earsim {

struct Measurement {
  Row row;
  std::string result = "null";  ///< as `run --json` gives it, on one line
};

/// Thrown in place of simulating, where that is not allowed.
struct NotInCache {};

/// Where a measurement may simulate.
struct Means {
  int workers = 1;  ///< at a time; with 0, NotInCache is thrown instead
  /// This process will neither simulate nor start a worker again, so it may simulate by itself.
  bool is_last = false;
};

class Measurer {
 public:
  /// Reads the study's audio. The study and the cache must outlive this.
  Measurer(const Study& study, const Cache& cache, Engine engine);

  /// Assembles, decodes and judges now what a request will need, so that workers forked later
  /// inherit it. Throws InputError only for the audio.
  void prepare(const DesignRequest& request);

  Measurement measure(const DesignRequest& request, const Means& means);

 private:
  struct Assembled {
    Image image;
    std::string hash;
    /// What is said of the audio, by the model's path. The chip has no part in it.
    std::map<std::pair<std::string, AudioRequest>, std::vector<std::string>> judged;

    const std::vector<std::string>& warnings(const Design& design, const Recording& recording);
  };

  Assembled& assembled(const Design& design);
  /// Null if the audio is not held in memory as this design hears it.
  const Recording* recording(const Design& design) const;
  CacheKey simulation_key(const Design& design, const std::string& image_hash) const;
  std::string run_audio(const Design& design, Assembled& firmware, bool here) const;
  std::string run_corpus(const Design& design, const Image& image, int workers) const;
  void fill(Measurement& measurement, const Design& design, const Means& means);

  const Study& study_;
  const Cache& cache_;
  Engine engine_;
  std::string audio_hash_;
  std::string corpus_hash_;
  std::map<std::string, Assembled> images_;
  std::map<AudioRequest, std::optional<Recording>> recordings_;  ///< nothing for a long one
};

}  // namespace earsim
