// From a request to its result, simulating only what the cache lacks. The cache holds counted
// events, never prices, so points that differ only in what events cost share one simulation.
#pragma once

#include <map>
#include <string>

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

/// A hash of the names and contents of a corpus's audio.
std::string corpus_hash(const std::string& folder);

class Measurer {
 public:
  /// Reads the study's audio. The study and the cache must outlive this.
  Measurer(const Study& study, const Cache& cache, Engine engine);

  /// Assembles and decodes now what a request will need, so that workers forked later inherit it.
  /// Throws InputError only for the audio.
  void prepare(const DesignRequest& request);

  /// Forks for each simulation, at most `workers` at a time; with 0 it throws NotInCache instead.
  Measurement measure(const DesignRequest& request, int workers);

 private:
  struct Assembled {
    Image image;
    std::string hash;
  };

  const Assembled& assembled(const Design& design);
  CacheKey simulation_key(const Design& design, const std::string& image_hash) const;
  std::string run_audio(const Design& design, const Image& image) const;
  std::string run_corpus(const Design& design, const Image& image, int workers) const;
  void fill(Measurement& measurement, const Design& design, int workers);

  const Study& study_;
  const Cache& cache_;
  Engine engine_;
  std::string audio_hash_;
  std::string corpus_hash_;
  std::map<std::string, Assembled> images_;
  std::map<AudioRequest, std::optional<Recording>> recordings_;  ///< nothing for a long one
};

}  // namespace earsim
