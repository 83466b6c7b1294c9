#include <algorithm>

#include "firmware/host/decision.hpp"
#include "firmware/host/dhmm/dhmm.hpp"
#include "sounds.hpp"
#include "support/catch.hpp"

namespace earsim::test::sounds {
namespace {

using Catch::Matchers::WithinAbs;
using host::Arithmetic;

const host::Parameters kFreemanParameters = {
    {"hidden", 5}, {"window", 3}, {"states", 2}, {"codebook", 3}, {"threshold", 0.5}};

host::Training three_noises() {
  host::Training training =
      empty_training({"hiss", "bruit de fond é", "clicks"}, kFreemanParameters);
  for (int take = 0; take < 2; ++take) {
    add_recording(training, 0, noise(1, 0.1, 0, take));
    add_recording(training, 1, noise(1, 0.02, 0.95, take));
    add_recording(training, 2, clicks(1, 0.15, take));
  }
  return training;
}

/// The text of the InputError that `action` throws.
std::string freeman_refusal(const std::function<void()>& action) {
  try {
    action();
  } catch (const InputError& error) {
    return error.what();
  }
  return "nothing was refused";
}

const std::string kTinyAnn = R"(earsim-model 1
kind ann
label "steady"
label "varying"
usual_low 0 -9 -9 0
usual_high 6 9 9 6
window 1
threshold 0.5
hidden 1
hidden_unit -2 0 0 0 1
output_unit -1 4
output_unit -1 -4
end)";

std::string tiny_ann_with(std::string_view before, std::string_view after) {
  std::string text = kTinyAnn;
  return text.replace(text.find(before), before.size(), after);
}

}  // namespace

TEST_CASE("Each of Freeman's classifiers learns three noises, at any level", "[freeman]") {
  const std::string name = GENERATE("ann", "wann", "dhmm");
  host::Training training = three_noises();
  const host::TrainedModel trained = kind(name).train(training);
  CHECK(trained.cross_validated.value_or(0) > 0.95);
  const auto model = load(name, trained.text);
  CHECK(model->facts().labels == training.labels);
  CHECK(model->facts().training_hashes.size() == 6);

  const std::vector<Words> unseen = {noise(0.3, 0.001, 0, 9), noise(0.3, 0.001, 0.95, 9),
                                     clicks(0.3, 0.15, 9)};
  for (int label = 0; label < 3; ++label) {
    const auto decisions =
        model->reference(unseen[label], kFreemanParameters, Arithmetic::kFixed).value().decisions;
    CHECK(decisions.at(47) == kUndecided);
    CHECK(decisions.at(48) == label);  // the frame that ends at 200 ms
  }
  CHECK(model->unfamiliar(chord(0.6, 700), kFreemanParameters));
  CHECK_FALSE(model->unfamiliar(noise(0.6, 0.01, 0, 9), kFreemanParameters));

  training.jobs = 2;
  CHECK(kind(name).train(training).text == trained.text);
  const auto runs = kind(name).train_runs(training, 2);
  CHECK(runs.at(0) != runs.at(1));
  CHECK(load(name, runs[1])->facts().required == model->facts().required);
}

TEST_CASE("Training copes with silence and with one take, and names a class that is too short",
          "[freeman]") {
  const std::string name = GENERATE("ann", "dhmm");
  host::Training training = empty_training({"hiss", "quiet"}, kFreemanParameters);
  add_recording(training, 0, noise(0.2, 0.1));
  add_recording(training, 1, Words(3199));
  CHECK(freeman_refusal([&] { kind(name).train(training); }).starts_with("quiet: error:"));
  add_recording(training, 1, Words(3200));
  const host::TrainedModel trained = kind(name).train(training);
  CHECK_FALSE(trained.cross_validated);
  const auto reference =
      load(name, trained.text)->reference(Words(3200), kFreemanParameters, Arithmetic::kFixed);
  CHECK(reference.value().decisions.back() == 1);
}

TEST_CASE("The decision is unknown when no output reaches the threshold", "[freeman]") {
  const auto decide = [](double threshold) {
    return load("ann", kTinyAnn)
        ->reference(Words(3200), {{"threshold", threshold}}, Arithmetic::kFixed)
        .value()
        .decisions.back();
  };
  // Silence drives the first logit to 3, an output of 0.9526.
  CHECK(decide(0) == 0);
  CHECK(decide(0.95) == 0);
  CHECK(decide(0.96) == kUnknown);
  CHECK(decide(1) == kUnknown);
}

TEST_CASE("The forward score is the sum over all paths", "[freeman]") {
  host::DhmmClassifier set;
  set.codebook = {2, {0, 0, 0, 0}};
  host::DiscreteHmm& model = set.models.emplace_back(
      host::DiscreteHmm{{0.3, 0.7}, {0.9, 0.1, 0.4, 0.6}, std::vector(32, 0.01)});
  model.emissions[8] = 0.85;
  model.emissions[16 + 1] = 0.85;
  const std::vector<std::size_t> symbols = {8, 8, 1, 0, 1};
  std::vector<double> window(20, -1);
  window[0] = window[4] = window[11] = window[19] = 1;

  double total = 0;
  for (std::size_t path = 0; path < 32; ++path) {
    double probability = model.initial[path & 1];
    for (std::size_t time = 0; time < 5; ++time) {
      const std::size_t state = path >> time & 1;
      if (time > 0) probability *= model.transitions[(path >> (time - 1) & 1) * 2 + state];
      probability *= model.emissions[state * 16 + symbols[time]];
    }
    total += probability;
  }
  CHECK_THAT(set.classify(window, Arithmetic::kFloating).scores[0],
             WithinAbs(std::log2(total), 1e-9));
  CHECK_THAT(set.classify(window, Arithmetic::kFixed).scores[0], WithinAbs(std::log2(total), 0.2));
}

TEST_CASE("Baum-Welch finds an order that the symbols' frequencies do not show", "[freeman]") {
  // Both classes are half high and half low; one alternates, and the other dwells.
  std::vector<host::KatesClip> clips = {{0}, {1}};
  for (int block = 0; block < 200; ++block) {
    clips[0].features.insert(clips[0].features.end(), 4, block % 2);
    clips[1].features.insert(clips[1].features.end(), 4, block / 10 % 2);
  }
  const host::DhmmClassifier set = host::fit_dhmm(clips, 2, {.states = 2, .codebook = 2});
  CHECK(set.models[0].transitions[1] > 0.9);
  CHECK_THAT(set.models[1].transitions[0], WithinAbs(0.9, 0.02));
  for (const host::KatesClip& clip : clips) {
    CHECK(std::ranges::count(set.decisions(clip.features), clip.label) >= 197);
  }
}

TEST_CASE("A model file reads the same however it was saved", "[freeman]") {
  std::string saved = "\xEF\xBB\xBF# a note\r\n\r\n";
  for (const char letter : kTinyAnn) {
    saved += letter == '\n' ? " \r\n" : letter == ' ' ? "\t " : std::string(1, letter);
  }
  const auto weights = [](const std::string& text) {
    return load("ann", text)->data(kFreemanParameters).tables.at("network_weights").words;
  };
  CHECK(weights(saved) == weights(kTinyAnn));
  CHECK(load("ann", saved)->facts().labels == std::vector<std::string>{"steady", "varying"});
}

TEST_CASE("A bad model file is refused at its line", "[freeman]") {
  const auto [text, start] = GENERATE(table<std::string, std::string>({
      {"", "my.model: error: this is no model of kind 'ann'"},
      {"~o <VECSIZE> 8\n~h \"car\"", "my.model: error: this is an HMM set"},
      {tiny_ann_with("model 1", "model 2"), "my.model:1: error: this earsim reads model format 1"},
      {tiny_ann_with("ann", "dhmm"), "my.model:2: error: this model is of kind 'dhmm'"},
      {tiny_ann_with("varying", "steady"), "my.model:4: error: 'steady' is listed twice"},
      {tiny_ann_with("0.5", "0,5"), "my.model:8: error: 'threshold' takes numbers from 0 to 1"},
      {tiny_ann_with("hidden 1", "hidden 1.5"), "my.model:9: error: 'hidden' must be a whole"},
      {tiny_ann_with("-2 0", "-2"), "my.model:10: error: 'hidden_unit' has 4 values here"},
      {tiny_ann_with("-2 0", "-2 nan"), "my.model:10: error: 'hidden_unit' takes numbers"},
      {tiny_ann_with("-1 4", "-1 400"), "my.model:11: error: the chip holds weights from -255"},
      {tiny_ann_with("\nend", ""), "my.model:12: error: the file is cut short"},
      {kTinyAnn + "\nwindow 2", "my.model:14: error: nothing may follow"},
  }));
  const std::string bytes = text;
  CHECK(freeman_refusal([&] { load("ann", bytes); }).substr(0, start.size()) == start);
}

}  // namespace earsim::test::sounds
