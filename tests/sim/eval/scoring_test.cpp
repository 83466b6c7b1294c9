#include "sim/eval/scoring.hpp"

#include "sim/eval/corpus.hpp"
#include "support/catch.hpp"
#include "support/files.hpp"

namespace earsim {

TEST_CASE("accuracy is the mean over classes, and no decision is wrong", "[eval]") {
  const Accuracy accuracy = accuracy_of(
      {{"a1", "a1", 0, {900, 0, 0}}, {"a2", "a2", 0, {0, 40, 60}}, {"b", "b", 1, {4, 5, 1}}});
  CHECK(accuracy.frame == Approx((0.9 + 0.5) / 2));
  CHECK(accuracy.clip == Approx((0.5 + 1) / 2));
  CHECK(accuracy.classes[0].confusion == std::vector{0.9, 0.04, 0.06});
}

TEST_CASE("the interval resamples recordings, not clips", "[eval]") {
  const ClipScore right{"", "good", 0, {10, 0}};
  const ClipScore wrong{"", "bad", 0, {0, 10}};
  std::vector<ClipScore> clips(50, right);
  CHECK_FALSE(resampled_interval(clips));
  clips.insert(clips.end(), 50, wrong);
  CHECK(resampled_interval(clips)->low == 0);
  CHECK(resampled_interval(clips)->high == 1);
  for (std::size_t index = 0; index < clips.size(); ++index) {
    clips[index].origin = std::to_string(index);
  }
  // 1.96 standard errors of the mean of 100 fair coins.
  CHECK(resampled_interval(clips)->low == Approx(0.402).margin(0.015));
}

TEST_CASE("a switch counts once the decision stays right", "[eval]") {
  const StreamScore score =
      score_stream({{1, 11, "a"}, {11, 11.2, "b"}, {11.2, 12, "a"}, {12, 30, "b"}},
                   {{0, 5, "a"}, {5, 10, "a"}, {10, 20, "b"}, {20, 30, "c"}}, {"a", "b", "c"});
  CHECK(score.accuracy.frame == Approx((0.9 + 0.82 + 0) / 3));
  CHECK(score.switching.changes == 2);
  CHECK(score.switching.missed == 1);
  CHECK(score.switching.delays == std::vector{2.0});
  CHECK(score.switching.false_switches_per_minute() == Approx(2));
}

TEST_CASE("numbered files are one recording, unless they are all that there is", "[eval]") {
  const test::TemporaryFolder folder;
  for (const char* name : {"a/bus_01.wav", "a/bus_02.wav", "a/car.wav", "a/deep/van_1.wav",
                           "a/._car.wav", "b/clip_1.wav", "b/clip_2.wav"}) {
    folder.write(name, "");
  }
  std::vector<std::string> origins;
  for (const Clip& clip : list_corpus(folder.path(), {"a", "b"}).clips) {
    origins.push_back(clip.origin);
  }
  CHECK(origins == std::vector<std::string>{"a/bus", "a/bus", "a/car", "a/deep/van", "b/clip_1.wav",
                                            "b/clip_2.wav"});
}

}  // namespace earsim
