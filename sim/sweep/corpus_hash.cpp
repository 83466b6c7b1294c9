#include "sim/sweep/corpus_hash.hpp"

#include "sim/eval/corpus.hpp"
#include "sim/host/hash.hpp"
#include "sim/sweep/cache.hpp"

namespace earsim {

std::string corpus_hash(const std::string& folder) {
  CacheKey key("corpus");
  // Class by class, since an empty folder is an error only to a firmware that has that class.
  for (const std::string& name : corpus_classes(folder)) {
    key.add(name);
    try {
      for (const Clip& clip : list_corpus(folder, {name}).clips) {
        key.add(clip.name).add(clip.origin).add(file_hash(clip.path));
      }
    } catch (const InputError& error) {
      key.add(error.what());
    }
  }
  return key.hash();
}

}  // namespace earsim
