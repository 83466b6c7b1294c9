// No setting is decoration, and each is honest about what it affects. A sweep relies on the second:
// it does not simulate again for a setting that claims only to change prices.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <nlohmann/json.hpp>

#include "sim/config/chip_settings.hpp"
#include "sim/eval/training.hpp"
#include "sim/host/hash.hpp"
#include "sim/host/workers.hpp"
#include "sim/report/run_report.hpp"
#include "sim/run/simulate.hpp"
#include "sim/sweep/points.hpp"
#include "support/catch.hpp"
#include "support/files.hpp"

namespace earsim {
namespace {

using Effect = Declaration::Effect;

struct Observation {
  std::string behaviour;  ///< all that the chip did; or that the firmware did not fit
  std::string report;
};

using RequestObserver = std::function<Observation(const DesignRequest&)>;

Recording demo_excerpt(AudioRequest request, double start_seconds, double seconds) {
  static std::map<AudioRequest, Recording> demos;
  request.least_samples = 1;
  if (!demos.contains(request)) demos[request] = read_recording(kDemoAudioPath, request);
  const auto at = [&](double time) {
    return demos[request].words.begin() +
           std::lround(time * request.sample_rate) * request.channels;
  };
  return make_recording("demo", {at(start_seconds), at(start_seconds + seconds)},
                        request.sample_rate, request.channels);
}

/// Throws InputError if the request is refused before it is assembled.
Observation observe(const DesignRequest& request, double seconds) {
  const Design design = resolve(request);
  const AssemblyInput input = assembly_input(design);
  const Recording audio = demo_excerpt(audio_request(design), 4 - seconds / 2, seconds);
  const std::string both = in_worker([&] {
    Image image;
    try {
      image = assemble(input);
    } catch (const InputError& error) {
      // Only a memory's size can show itself in this way.
      if (!std::string_view(error.what()).contains("memory is full")) throw;
      return std::string("full\n");
    }
    std::string words;
    const auto keep = [&](std::span<const Word24> more) {
      words += fmt::format("{}", fmt::join(more, " "));
    };
    const Outcome outcome =
        simulate(design, image, *play(audio),
                 {.on_probe = [&](const Mark&, auto more) { keep(more); }, .on_output = keep});
    Json report = run_json(summarise(design, image, outcome));
    for (const char* echo : {"settings", "model", "image_hash"}) report.erase(echo);
    return content_hash(words + outcome_bytes(outcome) + json_line(report["memory"])) + '\n' +
           json_line(report);
  });
  return {both.substr(0, both.find('\n')), both.substr(both.find('\n'))};
}

/// Other values to try, the nearest first.
std::vector<Assignment> alternatives(const Setting& setting) {
  const Declaration& declaration = setting.declaration;
  const double now = setting.value;
  std::vector<double> values{now * 2,         now / 2,
                             now + 1,         now * 1.25,
                             now - 1,         (declaration.min + declaration.max) / 2,
                             declaration.min, declaration.max};
  if (declaration.type == Declaration::Type::kBoolean) values = {1 - now};
  if (declaration.type == Declaration::Type::kChoice) values = {now == 0 ? 1.0 : 0.0};
  std::vector<Assignment> found;
  for (const double value : values) {
    if (!std::isfinite(value) || value < declaration.min || value > declaration.max) continue;
    const std::string word = setting_word(declaration, value);
    if (word != setting_word(declaration, now)) found.push_back({declaration.key, word});
  }
  return found;
}

DesignRequest request_for(const std::string& firmware, const std::vector<std::string>& settings) {
  DesignRequest request{.firmware = firmware};
  for (const std::string& text : settings) request.settings.push_back(parse_assignment(text, {}));
  return request;
}

/// Whether some other value changes the result. `observer` may throw for a value that is refused.
bool has_effect(const DesignRequest& base, const Setting& setting, const Observation& before,
                const RequestObserver& observer) {
  for (const Assignment& alternative : alternatives(setting)) {
    DesignRequest request = base;
    assign(request, alternative);
    Observation after;
    try {
      after = observer(request);
    } catch (const InputError&) {
      continue;
    }
    if (setting.declaration.effect != Effect::kPricing) {
      if (after.behaviour != before.behaviour) return true;
      continue;
    }
    CAPTURE(alternative.key, alternative.value);
    CHECK(after.behaviour == before.behaviour);
    if (after.report != before.report) return true;
  }
  return false;
}

/// Takes from `idle` the keys that have an effect on that request.
void strike_off(std::vector<std::string>& idle, const DesignRequest& base,
                const RequestObserver& observer) {
  const Settings settings = resolve(base).settings;
  const Observation before = observer(base);
  std::erase_if(idle, [&](const std::string& key) {
    return has_effect(base, settings.at(key), before, observer);
  });
}

/// Queues two chains, and reads beside and within their buffer while they run.
constexpr const char* kContendedSource = R"(
        .entry boot
        .section shared
buffer: .zero 256, q23
beside: .zero 1, q23
        .chain doubling
        add input=buffer, other=buffer, output=buffer, count=128
        .endchain
        .section program
        .function boot
        mov x0, #doubling
        st x:[HEAR_LAUNCH], x0
        st x:[HEAR_LAUNCH], x0
        .repeat 40, i
        ld x1, x:[buffer + 200]
        ld x1, x:[beside]
        .endrepeat
@idle:  sleep
        jmp @idle
        .endfunction
)";

TEST_CASE("every setting of the chip changes some result", "[settings][walk]") {
  const test::TemporaryFolder contended;
  contended.write("firmware.yaml", "{format: 1, sources: [main.asm], sample_rate: 16 kHz}");
  contended.write("main.asm", kContendedSource);
  // Some settings show only where there are conflicts, wait states, two ports or an output.
  const std::vector<DesignRequest> circumstances{
      request_for(contended.path(), {"memory.data_wait=1"}),
      request_for("hmm", {"firmware.tuned=true", "supply=0.9V", "memory.data_wait=1"}),
      request_for("fir", {"memory.ports=2", "clock_gating=false"}),
      request_for("hearing_aid", {}),
  };
  const auto observer = [](const DesignRequest& request) { return observe(request, 0.1); };
  std::vector<std::string> idle;
  const Settings declared = chip_settings();
  for (const Setting& setting : declared.all()) idle.push_back(setting.declaration.key);
  for (const DesignRequest& base : circumstances) strike_off(idle, base, observer);
  CAPTURE(idle);
  CHECK(idle.empty());
}

/// The request with a model that was trained for it, on three short clips of two classes.
DesignRequest trained_for(const DesignRequest& request) {
  const Trainer trainer(request);
  Corpus corpus{.labels = {"speech", "car"}};
  for (int clip = 0; clip < 6; ++clip) {
    const std::string name = std::to_string(clip);
    const int label = clip / 3;
    corpus.clips.push_back(
        {name, name, label, "",
         std::make_shared<Recording>(
             demo_excerpt(audio_request(trainer.design()), 8 * label + clip % 3 * 1.3, 1.3))});
  }
  return trainer.request_with(trainer.train(trainer.prepare(corpus)).text, "trained");
}

const std::map<std::string, std::string> kQuickTraining{
    {"firmware.starts", "1"}, {"firmware.hidden", "2"}, {"firmware.made_up_minutes", "0"}};

TEST_CASE("every parameter of the built-in firmware changes some result", "[settings][walk]") {
  const std::string firmware = GENERATE(from_range(built_in_firmware()));
  const DesignRequest base{.firmware = firmware};
  const Design design = resolve(base);
  std::vector<std::string> idle;
  for (const auto& [name, value] : firmware_parameters(design.settings)) {
    idle.push_back(std::string(kFirmwarePrefix) + name);
  }
  const auto briefly = [](const DesignRequest& request) { return observe(request, 0.6); };
  strike_off(idle, base, briefly);
  if (firmware == "hearing_aid") {
    // Some parameters show only in one program, and others only as the scene changes.
    strike_off(idle, request_for(firmware, {"firmware.program=noise"}), briefly);
    strike_off(idle, base, [](const DesignRequest& request) { return observe(request, 8); });
  } else if (!idle.empty() && design.model_kind != nullptr) {
    DesignRequest quick = base;
    for (const auto& [key, value] : kQuickTraining) {
      if (design.settings.find(key) != nullptr) assign(quick, {key, value});
    }
    strike_off(idle, quick,
               [](const DesignRequest& request) { return observe(trained_for(request), 0.6); });
  }
  CAPTURE(firmware);
  CAPTURE(idle);
  CHECK(idle.empty());
}

}  // namespace
}  // namespace earsim
