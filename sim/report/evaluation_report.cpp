#include "sim/report/evaluation_report.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "sim/report/text_table.hpp"

namespace earsim {
namespace {

/// The columns of a confusion matrix.
std::vector<std::string> with_no_class(std::vector<std::string> labels) {
  labels.emplace_back("(none)");
  return labels;
}

std::string confusion_text(const Accuracy& accuracy, const std::vector<std::string>& labels) {
  std::vector<std::string> header = with_no_class(labels);
  header.insert(header.begin(), "true \\ heard");
  TextTable table("l" + std::string(labels.size() + 1, 'r'), header);
  for (const ClassScore& score : accuracy.classes) {
    std::vector<std::string> row{labels[score.label]};
    for (const double share : score.confusion) row.push_back(share > 0 ? percent(share) : ".");
    table.add(row);
  }
  return table.text();
}

std::string clips_text(const Evaluation& evaluation) {
  const std::vector<std::string> heard = with_no_class(evaluation.labels);
  TextTable table("lrrl", {"recording", "frames", "right", "mostly heard as"});
  for (const ClipScore& clip : evaluation.clips) {
    if (clip.total() == 0) {
      table.add({clip.name, "0", "", "too short to score"});
    } else {
      table.add({clip.name, grouped(clip.total()), percent(clip.accuracy()),
                 clip.majority() == clip.truth ? "" : heard[clip.majority()]});
    }
  }
  return table.text();
}

void add_switching_rows(const Switching& switching, TextTable& table) {
  const std::string missed =
      fmt::format("{} of {} missed", switching.missed, counted(switching.changes, "change"));
  if (const std::optional<double> median = switching.delay(0.5)) {
    table.add({"time to switch", fmt::format("{:.2f} s", *median),
               fmt::format("median; 90% within {:.2f} s; {}", *switching.delay(0.9), missed)});
  } else if (switching.changes > 0) {
    table.add({"time to switch", "never", missed});
  }
  table.add(
      {"false switches", fmt::format("{:.1f}", switching.false_switches_per_minute()), "a minute"});
}

std::string headline_text(const Evaluation& evaluation, const Accuracy& accuracy) {
  const std::optional<Interval> interval = resampled_interval(evaluation.clips);
  TextTable table("lrl");
  table.add({"frames", percent(accuracy.frame),
             interval ? fmt::format("95% interval {} to {}, from resampling recordings",
                                    percent(interval->low), percent(interval->high))
                      : "no interval, as a class has only one recording"});
  table.add({"clips", percent(accuracy.clip), "by each clip's most frequent decision"});
  if (evaluation.stream) {
    table.add({"stream", percent(evaluation.stream_score.accuracy.frame),
               "all clips joined in a shuffled order"});
    add_switching_rows(evaluation.stream_score.switching, table);
  }
  return table.text();
}

void add_class_json(const Accuracy& accuracy, const std::vector<std::string>& labels, Json& json) {
  const std::vector<std::string> heard = with_no_class(labels);
  for (const ClassScore& score : accuracy.classes) {
    const std::string& label = labels[score.label];
    json["per_class"][label] = score.frame_accuracy;
    for (std::size_t column = 0; column < heard.size(); ++column) {
      json["confusion"][label][heard[column]] = score.confusion[column];
    }
  }
}

std::string speech_in_noise_text(const std::vector<SpeechInNoiseRow>& rows) {
  if (rows.empty()) return "";
  std::vector<std::string> heading = {"class", "alone"};
  for (const int ratio : kSpeechRatios) heading.push_back(fmt::format("{} dB", ratio));
  TextTable table("l" + std::string(heading.size() - 1, 'r'), heading);
  for (const SpeechInNoiseRow& row : rows) {
    std::vector<std::string> cells = {row.label, percent(row.unmixed.share())};
    for (const FlagCount& count : row.mixed) cells.push_back(percent(count.share()));
    table.add(cells);
  }
  return "\nSpeech in noise reported, as a share of frames: alone, and with speech at each "
         "ratio\n" +
         table.text();
}

Json speech_in_noise_json(const SpeechInNoiseRow& row) {
  Json json = {{"alone", row.unmixed.share()}, {"with_speech", Json::array()}};
  for (std::size_t ratio = 0; ratio < row.mixed.size(); ++ratio) {
    json["with_speech"].push_back(
        {{"snr_db", kSpeechRatios[ratio]}, {"reported", row.mixed[ratio].share()}});
  }
  return json;
}

Json remarks_json(const std::vector<ClipRemark>& remarks) {
  Json list = Json::array();
  for (const auto& [text, clips] : remarks) list.push_back({{"text", text}, {"clips", clips}});
  return list;
}

}  // namespace

std::string evaluation_text(const Design& design, const Evaluation& evaluation) {
  const Accuracy accuracy = accuracy_of(evaluation.clips);
  return fmt::format(
      "{} on {}: {}, {} s, each from reset\n\n{}\nConfusion, as shares of each class's frames\n{}\n"
      "Accuracy, as the mean over {}\n{}{}",
      design.firmware.name(), design.platform.name, counted(evaluation.clips.size(), "clip"),
      grouped(evaluation.seconds), clips_text(evaluation),
      confusion_text(accuracy, evaluation.labels), counted(accuracy.classes.size(), "class"),
      headline_text(evaluation, accuracy), speech_in_noise_text(evaluation.speech_in_noise));
}

Json evaluation_json(const Evaluation& evaluation) {
  const Accuracy accuracy = accuracy_of(evaluation.clips);
  Json json = {{"schema", kJsonSchema},
               {"audio_seconds", evaluation.seconds},
               {"accuracy", {{"frame", accuracy.frame}, {"clip", accuracy.clip}}}};
  const std::optional<Interval> interval = resampled_interval(evaluation.clips);
  json["accuracy"]["frame_interval"] = interval ? Json{interval->low, interval->high} : Json();
  add_class_json(accuracy, evaluation.labels, json);
  const std::vector<std::string> heard = with_no_class(evaluation.labels);
  for (const ClipScore& clip : evaluation.clips) {
    const bool scored = clip.total() > 0;
    json["clips"].push_back({{"name", clip.name},
                             {"class", heard[clip.truth]},
                             {"frames", static_cast<std::uint64_t>(clip.total())},
                             {"accuracy", scored ? Json(clip.accuracy()) : Json()},
                             {"decision", scored ? Json(heard[clip.majority()]) : Json()}});
  }
  if (evaluation.stream) json["stream"] = stream_score_json(evaluation.stream_score);
  for (const SpeechInNoiseRow& row : evaluation.speech_in_noise) {
    json["speech_in_noise"][row.label] = speech_in_noise_json(row);
  }
  json["notes"] = evaluation.notes;
  json["warnings"] = remarks_json(evaluation.warnings);
  json["failures"] = remarks_json(evaluation.failures);
  return json;
}

std::string stream_score_text(const StreamScore& score) {
  TextTable table("lrl");
  table.add({"accuracy", percent(score.accuracy.frame),
             "of the time, as the mean over " + counted(score.accuracy.classes.size(), "class")});
  add_switching_rows(score.switching, table);
  return fmt::format("Against the labels\n{}\n{}", confusion_text(score.accuracy, score.labels),
                     table.text());
}

Json stream_score_json(const StreamScore& score) {
  const Switching& switching = score.switching;
  Json json = {{"accuracy", score.accuracy.frame},
               {"changes", switching.changes},
               {"changes_missed", switching.missed},
               {"switch_seconds",
                {{"median", json_or_null(switching.delay(0.5))},
                 {"p90", json_or_null(switching.delay(0.9))}}},
               {"false_switches_per_minute", switching.false_switches_per_minute()}};
  add_class_json(score.accuracy, score.labels, json);
  return json;
}

std::string remark_text(const ClipRemark& remark) {
  return fmt::format("{}: {}", first_few(remark.clips), remark.text);
}

}  // namespace earsim
