// The models that a study with a training corpus needs: one for each set of points that agree on
// all that training depends on.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "sim/sweep/cache.hpp"
#include "sim/sweep/points.hpp"

namespace earsim {

class StudyModels {
 public:
  /// Model files go into `folder`. The study and the cache must outlive this.
  StudyModels(const Study& study, const Points& points, const Cache& cache,
              const std::string& folder);

  std::size_t size() const { return models_.size(); }
  /// Nothing for a point that trains none.
  std::optional<std::size_t> model_of(std::size_t point) const;

  /// Writes the model's file from the cache; false if it is not there.
  bool restore(std::size_t model) const;
  /// Trains it, and writes the file. Throws InputError if it cannot be trained.
  void train(std::size_t model, int threads) const;

  /// Makes a point's request use its model, and drops the settings that only training reads.
  void apply(std::size_t point, DesignRequest& request) const;

 private:
  struct Model {
    DesignRequest request;
    CacheKey key;
    std::string path;
  };

  const Study& study_;
  const Points& points_;
  const Cache& cache_;
  std::vector<Model> models_;
  std::map<std::size_t, std::size_t> model_of_point_;
};

}  // namespace earsim
