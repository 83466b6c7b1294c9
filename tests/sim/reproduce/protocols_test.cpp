#include "sim/reproduce/protocols.hpp"

#include <algorithm>
#include <numeric>
#include <set>

#include "support/catch.hpp"

namespace earsim {
namespace {

constexpr int kSlowRate = 100;

/// Two classes of five recordings. No two samples in all of it are equal.
Corpus corpus_of_distinct_samples(int seconds) {
  Corpus corpus{"made", {"a", "b"}};
  for (int index = 0; index < 10; ++index) {
    std::vector<Word24> words(seconds * kSlowRate);
    std::ranges::iota(words, index * seconds * kSlowRate);
    const std::string name = std::to_string(index);
    corpus.clips.push_back(
        {name, name, index / 5, "",
         std::make_shared<Recording>(make_recording(name, words, kSlowRate, 1))});
  }
  return corpus;
}

std::set<Word24> samples_in(const Corpus& corpus) {
  std::set<Word24> samples;
  for (const Clip& clip : corpus.clips) {
    samples.insert(clip.audio->words.begin(), clip.audio->words.end());
  }
  return samples;
}

void check_no_sample_shared(const Split& split) {
  const std::set<Word24> trained = samples_in(split.train);
  CHECK(std::ranges::none_of(samples_in(split.test),
                             [&](Word24 sample) { return trained.contains(sample); }));
}

}  // namespace

TEST_CASE("Dong's protocol splits each of three recordings a class", "[reproduce]") {
  const Corpus corpus = corpus_of_distinct_samples(10);
  const Split split = split_within_clips(corpus, 1);
  CHECK(samples_in(split.train).size() == 2 * 3 * 740);
  CHECK(samples_in(split.test).size() == 2 * 3 * 260);
  check_no_sample_shared(split);
  CHECK(samples_in(split_within_clips(corpus, 1).test) == samples_in(split.test));
  CHECK(samples_in(split_within_clips(corpus, 2).test) != samples_in(split.test));
}

TEST_CASE("Freeman's protocol deals 37 seconds a class, 25 to 12", "[reproduce]") {
  const Split split = split_into_seconds(corpus_of_distinct_samples(10), 1);
  CHECK(samples_in(split.train).size() == 2 * 25 * kSlowRate);
  CHECK(samples_in(split.test).size() == 2 * 12 * kSlowRate);
  check_no_sample_shared(split);
  CHECK_THROWS_WITH(split_into_seconds(corpus_of_distinct_samples(7), 1),
                    ContainsText("37 s of the class 'a'"));
}

}  // namespace earsim
