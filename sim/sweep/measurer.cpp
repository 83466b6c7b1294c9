#include "sim/sweep/measurer.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "isa/assembler/image_file.hpp"
#include "sim/eval/evaluation.hpp"
#include "sim/host/hash.hpp"
#include "sim/host/workers.hpp"
#include "sim/report/evaluation_report.hpp"
#include "sim/report/run_report.hpp"
#include "sim/run/excerpt.hpp"
#include "sim/run/result.hpp"
#include "sim/sweep/corpus_hash.hpp"

namespace earsim {
namespace {

/// Longer audio (17 minutes of one channel at 16 kHz) is streamed by each worker.
constexpr std::size_t kMostKeptWords = 1U << 24;
constexpr std::size_t kBlockSamples = 4096;

std::optional<Recording> decode_if_short(const std::string& path, const AudioRequest& request) {
  const std::unique_ptr<AudioSource> source = open_audio(path, request);
  const std::uint64_t promised = source->expected_samples() * request.channels;
  if (promised > kMostKeptWords) return std::nullopt;
  std::vector<Word24> words;
  words.reserve(promised + kBlockSamples);  // resampling may round the length up
  std::vector<Word24> block(kBlockSamples * request.channels);
  while (const std::size_t count = source->read(block)) {
    if (words.size() > kMostKeptWords) return std::nullopt;
    words.insert(words.end(), block.data(), block.data() + count);
  }
  return Recording{std::move(words), source->summary()};
}

/// Within one sweep, equal keys assemble to equal images.
std::string assembly_key(const AssemblyInput& input) {
  const MemoryWords& words = input.capacity;
  CacheKey key("assembly");
  key.add(fmt::format("{} {} {} {}", words.x, words.y, words.shared, words.program));
  for (const std::string& source : input.sources) key.add(source);
  for (const auto& [name, constant] : input.constants) {
    key.add(name, std::visit([](auto value) { return static_cast<double>(value); }, constant));
  }
  for (const auto& [name, table] : input.tables) {
    key.add(name, table.fraction_bits.value_or(-1));
    key.add(
        {reinterpret_cast<const char*>(table.words.data()), table.words.size() * sizeof(Word24)});
  }
  return key.hash();
}

FigureValues figures_of(const Json& result) {
  const auto number_at = [&](const char* source) -> std::optional<double> {
    const Json::json_pointer pointer(source);
    if (!result.contains(pointer) || !result[pointer].is_number()) return std::nullopt;
    return result[pointer].get<double>();
  };
  FigureValues values;
  for (const Figure& figure : figures()) {
    std::optional<double>& value = values.emplace_back(number_at(figure.source));
    if (!value) continue;
    if (figure.plus != nullptr) *value += number_at(figure.plus).value_or(0);
    *value *= figure.source_scale;
  }
  return values;
}

PointStatus status_of(const Outcome& outcome) {
  if (!outcome.failed()) return PointStatus::kOk;
  return outcome.faulted ? PointStatus::kFault : PointStatus::kMissed;
}

}  // namespace

Measurer::Measurer(const Study& study, const Cache& cache, Engine engine)
    : study_(study), cache_(cache), engine_(engine) {
  if (!study.corpus.empty()) corpus_hash_ = corpus_hash(study.corpus);
  if (study.audio.empty()) return;
  open_audio(study.audio, {});  // What is no audio ends the study, whatever its points are.
  audio_hash_ = file_hash(study.audio);
}

void Measurer::prepare(const DesignRequest& request) {
  std::optional<Design> design;
  try {
    assembled(design.emplace(resolve(request)));
  } catch (const InputError&) {
    return;  // The point's own worker will give the reason.
  }
  if (study_.audio.empty()) return;
  const AudioRequest audio = audio_request(*design);
  if (!recordings_.contains(audio))
    recordings_.emplace(audio, decode_if_short(study_.audio, audio));
  if (const Recording* kept = recording(*design)) assembled(*design).warnings(*design, *kept);
}

const Recording* Measurer::recording(const Design& design) const {
  const auto found = recordings_.find(audio_request(design));
  if (found == recordings_.end()) return nullptr;
  const std::optional<Recording>& kept = found->second;
  return kept ? &*kept : nullptr;
}

const std::vector<std::string>& Measurer::Assembled::warnings(const Design& design,
                                                              const Recording& recording) {
  const auto [entry, is_new] = judged.try_emplace({design.model_path, audio_request(design)});
  if (!is_new) return entry->second;
  const std::unique_ptr<AudioSource> source = play(recording);
  ExcerptTap tap(*source, design.framing.channels);
  std::vector<Word24> block(kBlockSamples * design.framing.channels);
  while (tap.read(block) > 0) {
  }
  return entry->second = audio_warnings(design, tap);
}

Measurer::Assembled& Measurer::assembled(const Design& design) {
  const AssemblyInput input = assembly_input(design);
  const std::string key = assembly_key(input);
  if (const auto found = images_.find(key); found != images_.end()) return found->second;
  Image image = assemble(input);
  std::string hash = content_hash(write_image(image));
  return images_[key] = {std::move(image), std::move(hash)};
}

/// The image stands for the sources and all that they include, and the settings for the platform
/// files.
CacheKey Measurer::simulation_key(const Design& design, const std::string& image_hash) const {
  CacheKey key("simulation");
  key.add(engine_name(engine_)).add(image_hash);
  key.add(design.firmware.folder()).add(file_hash(design.firmware.manifest_path()));
  if (design.model != nullptr) key.add(file_hash(design.model_path));
  for (const Setting& setting : design.settings.all()) {
    if (setting.declaration.effect != Declaration::Effect::kSimulation) continue;
    key.add(setting.declaration.key, setting.value);
  }
  return key;
}

std::string Measurer::run_audio(const Design& design, Assembled& firmware, bool here) const {
  const Recording* kept = recording(design);
  const std::vector<std::string>* judged =
      kept != nullptr ? &firmware.warnings(design, *kept) : nullptr;
  const auto run = [&] {
    const auto source =
        kept != nullptr ? play(*kept) : open_audio(study_.audio, audio_request(design));
    Outcome outcome = simulate(design, firmware.image, *source,
                               {.engine = engine_, .judge_audio = judged == nullptr});
    if (judged != nullptr) outcome.warnings = *judged;
    return outcome_bytes(outcome);
  };
  return here ? run() : in_worker(run);
}

/// A line of JSON; then, if the study has no audio, the outcome of the clips joined.
std::string Measurer::run_corpus(const Design& design, const Image& image, int workers) const {
  const Corpus corpus = scoring_corpus(design, study_.corpus);
  const Evaluation evaluation = evaluate(design, image, corpus,
                                         {.jobs = workers,
                                          .engine = engine_,
                                          .allow_training_audio = study_.allow_training_audio,
                                          .stream = study_.audio.empty()});
  std::vector<std::string> notes = evaluation.notes;
  for (const ClipRemark& remark : evaluation.warnings) notes.push_back(remark_text(remark));
  const Json whole = evaluation_json(evaluation);
  const Json score{
      {"accuracy", whole["accuracy"]},
      {"classes", fmt::format("{}", fmt::join(corpus.labels, ", "))},
      {"notes", notes},
      {"failure", evaluation.failures.empty() ? "" : remark_text(evaluation.failures.front())},
      {"faulted", evaluation.faulted}};
  return json_line(score) + '\n' + (evaluation.stream ? outcome_bytes(*evaluation.stream) : "");
}

void Measurer::fill(Measurement& measurement, const Design& design, const Means& means) {
  Row& row = measurement.row;
  Assembled& firmware = assembled(design);
  const auto through_cache = [&](const std::string& input, const auto& run) {
    const CacheKey key = simulation_key(design, firmware.hash).add(input);
    if (std::optional<std::string> bytes = cache_.find(key)) return *bytes;
    if (means.workers == 0) throw NotInCache();
    std::string bytes = run();
    cache_.store(key, bytes);
    ++row.simulated;
    return bytes;
  };

  Json score;
  std::string bytes;
  if (!study_.corpus.empty()) {
    bytes = through_cache(fmt::format("corpus {} {} {} {}", corpus_hash_, study_.audio.empty(),
                                      study_.allow_training_audio, study_.corpus),
                          [&] { return run_corpus(design, firmware.image, means.workers); });
    score = Json::parse(bytes.substr(0, bytes.find('\n')));
    bytes.erase(0, bytes.find('\n') + 1);
  }
  if (!study_.audio.empty()) {
    bytes = through_cache(fmt::format("audio {} {}", audio_hash_, study_.audio),
                          [&] { return run_audio(design, firmware, means.is_last); });
  }

  const Outcome outcome = outcome_from_bytes(bytes);
  const RunResult run = summarise(design, firmware.image, outcome);
  const std::vector<double> draws = power_scenarios(design.settings, run.power);
  row.power_draws.assign(draws.begin(), draws.end());
  Json result = run_json(run);
  row.status = status_of(outcome);
  row.reason = outcome.failure;
  row.notes = outcome.audio.notes();
  row.notes.append_range(outcome.warnings);
  if (!score.is_null()) {
    result["accuracy"] = score["accuracy"];
    row.classes = score["classes"];
    row.notes.append_range(score["notes"]);
    if (row.status == PointStatus::kOk) {
      row.reason = score["failure"];
      if (!row.reason.empty())
        row.status = score["faulted"] ? PointStatus::kFault : PointStatus::kMissed;
    }
  }
  row.values = figures_of(result);
  measurement.result = json_line(result);
}

Measurement Measurer::measure(const DesignRequest& request, const Means& means) {
  Measurement measurement;
  try {
    fill(measurement, resolve(request), means);
  } catch (const CacheError&) {
    throw;
  } catch (const InputError& error) {
    measurement.row.status = PointStatus::kInfeasible;
    measurement.row.reason = error.what();
  }
  return measurement;
}

}  // namespace earsim
