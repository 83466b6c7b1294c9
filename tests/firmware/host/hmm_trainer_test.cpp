#include <fmt/core.h>

#include "firmware/host/hmm/model_file.hpp"
#include "firmware/host/hmm_training/starts.hpp"
#include "firmware/host/hmm_training/trainer.hpp"
#include "firmware/host/mfcc/stages.hpp"
#include "firmware/host/training/folds.hpp"
#include "sim/eval/corpus.hpp"
#include "support/catch.hpp"
#include "support/files.hpp"
#include "support/htk.hpp"

namespace earsim::host {
namespace {

/// Three takes each of hiss, rumble and digital silence.
Training noise_training() {
  Training training{.labels = {"hiss", "grondement étouffé", "silence"},
                    .parameters = FrontEnd().parameters()};
  training.parameters.insert({{"penalty", -400},
                              {"placement", 0},
                              {"topology", 0},
                              {"starts", 2},
                              {"emitting_states", 3},
                              {"mixture_size", 1}});
  Random random(7);
  for (int take = 0; take < 9; ++take) {
    Recording recording{
        .name = fmt::format("{}", take), .hash = fmt::format("h{}", take), .label = take % 3};
    double level = 0;
    for (int index = 0; index < 8000; ++index) {
      level = 0.95 * recording.label * level + (recording.label < 2 ? random.normal() : 0);
      recording.samples.push_back(quantise(level / 100));
    }
    training.recordings.push_back(recording);
  }
  return training;
}

TEST_CASE("Baum-Welch recovers the model that made the data", "[hmm_training]") {
  Random random(1);
  ProbeValues take;
  for (int frame = 0, state = 0; frame < 20000; ++frame) {
    take.values.push_back(state == 0 ? random.normal() : 3 + 0.5 * random.normal());
    if (random.uniform() < (state == 0 ? 0.02 : 0.1)) state = 1 - state;
  }
  const std::vector floors{1e-3};
  const Hmm model =
      train_from_start({&take}, {Topology::kErgodic, 2}, 0, random, floors, 1e-6).model;
  const std::size_t low = model.states[0][0].mean[0] < 1 ? 0 : 1;
  CHECK(model.states[low][0].variance[0] == Approx(1).margin(0.05));
  CHECK(model.states[1 - low][0].mean[0] == Approx(3).margin(0.05));
  CHECK(model.states[1 - low][0].variance[0] == Approx(0.25).margin(0.02));
  CHECK(model.step(low, 1 - low) == Approx(0.02).margin(0.004));
  CHECK(model.step(1 - low, low) == Approx(0.1).margin(0.02));
}

TEST_CASE("the fit sums over every path, even one that falls far behind", "[hmm_training]") {
  const Hmm model{"",
                  {{{1, {0}, {1}}}, {{1, {100}, {1}}}},
                  {{0, 1, 0, 0}, {0, 0.5, 0.5, 0}, {0, 0, 0.75, 0.25}, {0, 0, 0, 0}}};
  const double peak = -0.5 * std::log(2 * std::numbers::pi);
  const ProbeValues two_paths{.values = {0, 50, 100}};
  CHECK(3 * fit_of(model, {&two_paths}) ==
        Approx(3 * peak - 1250 + std::log(0.5 * (0.5 + 0.75) * 0.25)));
  const ProbeValues late_recovery{.values = {0, 100, 0, 0, 100}};
  CHECK(5 * fit_of(model, {&late_recovery}) == Approx(5 * peak - 5000 + std::log(0.0625 * 0.25)));
}

TEST_CASE("a trained model keeps its names and settings, and tells its classes apart",
          "[hmm_training]") {
  Training training = noise_training();
  training.parameters["topology"] = GENERATE(0, 1);
  training.parameters["mixture_size"] = 1 + 2 * training.parameters["topology"];
  const TrainedModel trained = train_hmm(training);
  CHECK(trained.cross_validated > 0.9);
  const auto model = find_model_kind("hmm", {}).load({"m.mmf", trained.text}, {});
  CHECK(model->facts().labels == training.labels);
  CHECK(model->facts().training_hashes.size() == 9);
  for (const Recording& recording : training.recordings) {
    const auto decided =
        model->reference(recording.samples, training.parameters, Arithmetic::kFixed);
    CHECK(decided.value_or(Reference{}).decisions.at(100) == recording.label);
    CHECK_FALSE(model->unfamiliar(recording.samples, training.parameters));
  }
  std::vector<Word24> whistle(4000);
  for (int index = 0; index < 4000; ++index) whistle[index] = quantise(0.1 * std::sin(index));
  CHECK(model->unfamiliar(whistle, training.parameters));

  training.jobs = 3;
  CHECK(train_hmm(training).text == trained.text);
}

TEST_CASE("training keeps a given penalty, and copes with too little audio", "[hmm_training]") {
  Training training = noise_training();
  training.given["penalty"] = -33;
  CHECK(read_hmm_model({"", train_hmm(training).text}, {}).penalty == -33);
  training.recordings.resize(3);
  CHECK_FALSE(train_hmm(training).cross_validated);
  training.recordings[0].samples.resize(200);
  CHECK_THROWS_WITH(train_hmm(training), ContainsText("hiss: error: this class has no recording"));
}

TEST_CASE("folds keep a take's files together, and never hold out a class's only take",
          "[hmm_training]") {
  Training training = noise_training();
  for (const int index : {0, 3}) training.recordings[index].origin = "one hiss";
  for (const int index : {1, 4, 7}) training.recordings[index].origin = "the only rumble";
  const std::vector<int> folds = assign_folds(training, 3);
  CHECK(folds[0] == folds[3]);
  CHECK(folds[0] != folds[6]);
  CHECK(folds[4] == kAlwaysTrained);
  CHECK(folds[2] + folds[5] + folds[8] == 0 + 1 + 2);
}

TEST_CASE("the default models fit their training data at least as well as HTK's",
          "[hmm_training]") {
  REQUIRE_SHARED();
  const Corpus corpus =
      list_corpus(test::shared_path("corpus/train"), {"speech", "music", "car", "babble"});
  std::vector<ProbeValues> features;
  features.reserve(corpus.clips.size());
  std::map<std::string, Takes> takes;
  for (const Clip& clip : corpus.clips) {
    features.push_back(floating_mfcc(test::samples_of(clip.path), {}).features);
    takes[corpus.labels[clip.label]].push_back(&features.back());
  }
  const HmmSet theirs = read_mmf(test::file_at(test::shared_path("htk/models/mfcc_d_4.mmf")));
  const HmmSet ours =
      read_mmf(test::file_at(test::project_path("firmware/hmm/models/mfcc_d_4.mmf")));
  double gain = 0;
  for (const Hmm& model : ours.models) {
    const Hmm& other = *std::ranges::find(theirs.models, model.name, &Hmm::name);
    CAPTURE(model.name);
    const double ahead = fit_of(model, takes.at(model.name)) - fit_of(other, takes.at(model.name));
    CHECK(ahead > -0.005);  // speech has several maxima that close together
    gain += ahead;
  }
  CHECK(gain > 0);
}

}  // namespace
}  // namespace earsim::host
