// The middle stage of a run: one image and one recording through the chip.
//
//   resolve() -> assemble(assembly_input()) -> simulate() -> summarise() -> run_text(), run_json()
//
// Only simulate() touches SystemC, so a process can call it once; see sim/host/workers.hpp.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "models/chip.hpp"
#include "sim/audio/source.hpp"
#include "sim/run/design.hpp"
#include "sim/run/feedback.hpp"
#include "sim/run/outcome.hpp"

namespace earsim {

/// The translator, where the build has it.
Engine default_engine();
std::string_view engine_name(Engine engine);
/// "" is the default. Throws InputError.
Engine parse_engine(const std::string& name);

/// An exception from a callback ends the run, and leaves simulate().
struct SimulationOptions {
  Engine engine = default_engine();
  bool judge_audio = false;  ///< warn of audio that is unfit for the classifier
  /// Firmware that takes no audio may compute for ever, as a benchmark does, and that is no hang.
  bool allows_endless_work = true;
  std::function<void(const Mark&, std::span<const Word24>)> on_probe;
  std::vector<std::string> probes;  ///< those that on_probe gets; with none named, all
  /// What the output played, as many samples in all as there were at the input.
  std::function<void(std::span<const Word24>)> on_output;
  std::optional<FeedbackPath> feedback;
  /// Each block as the inputs hear it, channels interleaved.
  std::function<void(std::span<const Word24>)> on_input;
  /// With true where the steady state begins and false where it ends, after any observer's mark().
  /// A run may be too short for either. It must not throw.
  std::function<void(bool)> on_steady;
  /// The fault or hang that ended the run, which Outcome::failure puts into words.
  std::function<void(const Fault&)> on_fault;
  std::vector<ControlEvent> controls;
  Jitter jitter;
  std::vector<Observer*> observers;

  /// The same run once more, with no callback and no observer.
  SimulationOptions unobserved() const {
    return {.engine = engine, .feedback = feedback, .controls = controls, .jitter = jitter};
  }
};

/// `audio` must have been opened with audio_request(design). It is read to its end.
Outcome simulate(const Design& design, const Image& image, AudioSource& audio,
                 const SimulationOptions& options);

}  // namespace earsim
