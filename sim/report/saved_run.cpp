#include "sim/report/saved_run.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "isa/text/input_error.hpp"
#include "sim/host/input_file.hpp"
#include "sim/report/json.hpp"

namespace earsim {
namespace {

constexpr int kDeepestSavedJson = 32;

/// The library's message, without the code in brackets that begins it.
std::string reason_of(const Json::exception& error) {
  const std::string message = error.what();
  return message.substr(message.find("] ") + 2);
}

Json parse_saved(const std::string& path) {
  const auto limit_depth = [&](int depth, Json::parse_event_t, Json&) {
    if (depth <= kDeepestSavedJson) return true;
    throw InputError({path}, fmt::format("the JSON nests more than {} deep", kDeepestSavedJson));
  };
  try {
    return Json::parse(read_text_file(path), limit_depth);
  } catch (const Json::exception& error) {
    throw InputError({path}, "this is not JSON: " + reason_of(error));
  }
}

std::optional<double> number_if_any(const Json& json, const char* pointer) {
  const Json::json_pointer place(pointer);
  if (!json.contains(place) || json.at(place).is_null()) return std::nullopt;
  return json.at(place).get<double>();
}

Named<std::string> settings_of(const Json& json) {
  Named<std::string> settings;
  for (const char* pointer : {"/version", "/firmware", "/image_hash", "/platform", "/model",
                              "/input/path", "/audio_seconds"}) {
    const Json::json_pointer place(pointer);
    if (!json.contains(place) || json.at(place).is_null()) continue;
    const Json& value = json.at(place);
    std::string name = pointer + 1;
    std::ranges::replace(name, '/', '.');
    settings.emplace_back(name, value.is_string() ? value.get<std::string>() : json_line(value));
  }
  for (const auto& [key, value] : json.at("settings").items()) {
    settings.emplace_back(key, value.get<std::string>());
  }
  return settings;
}

SavedRun saved_run_of(const Json& json, const std::string& path) {
  if (json.at("schema") != kJsonSchema) {
    throw InputError({path}, fmt::format("it has schema {}, and this earsim reads {}",
                                         json_line(json.at("schema")), kJsonSchema));
  }
  SavedRun run{.path = path};
  for (const Json& function : json.at("functions")) {
    run.functions.push_back(
        {function.at("core").get<std::string>(), function.at("name").get<std::string>(),
         number_if_any(function, "/cycles_per_frame/mean"),
         function.at("cycles_per_second").get<double>(), function.at("mw").get<double>() / 1e3});
  }
  for (const Json& component : json.at("power").at("components")) {
    run.component_watts.emplace_back(component.at("name").get<std::string>(),
                                     component.at("mw").get<double>() / 1e3);
  }
  run.settings = settings_of(json);
  run.watts = json.at("power").at("total_mw").get<double>() / 1e3;
  const Json& memory = json.at("memory");
  run.memory_words =
      memory.at("data_words").get<double>() + memory.at("program_words").get<double>();
  run.frame_seconds = number_if_any(json, "/frame_seconds");
  run.latency_seconds = number_if_any(json, "/latency/worst_seconds");
  if (!json.at("failure").is_null()) run.failure = json.at("failure").get<std::string>();
  return run;
}

}  // namespace

SavedRun read_saved_run(const std::string& path) {
  const Json json = parse_saved(path);
  try {
    return saved_run_of(json, path);
  } catch (const Json::exception& error) {
    throw InputError({path}, "this is no result of `earsim run --json`: " + reason_of(error));
  }
}

}  // namespace earsim
