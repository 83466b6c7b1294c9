// All that the simulator knows of classifiers: a kind of model turns a file into labels, constants
// and tables for a firmware, and may bring a trainer and reference implementations.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "isa/assembler/assembler.hpp"
#include "isa/fixed/word.hpp"
#include "isa/text/input_error.hpp"

namespace earsim::host {

/// Firmware parameters by their name in firmware.yaml, without "firmware.". A switch is 0 or 1,
/// and a choice its index.
using Parameters = std::map<std::string, double, std::less<>>;

/// One channel of audio as the converter delivers it, at the firmware's sample rate.
using Samples = std::span<const Word24>;

/// A file's contents, with the name that messages call it by.
struct File {
  std::string name;
  std::string bytes;
};

/// What a model adds to the assembler's input, beside the firmware parameters.
struct ModelData {
  std::map<std::string, std::int64_t> constants;
  std::map<std::string, Table> tables;
};

/// What a model file records about itself.
struct ModelFacts {
  std::vector<std::string> labels;  ///< a decision is an index into these
  /// Parameters that the model was trained for. Setting one to another value is bad input.
  Parameters required;
  /// Parameters for which the model brings a default that the user may override.
  Parameters preferred;
  std::vector<std::string> training_hashes;  ///< Recording::hash of all that it was trained on
};

/// The samples of a probe, as real numbers: `width` values for frame 0, then for frame 1, and so
/// on.
struct ProbeValues {
  std::string name;
  std::size_t width = 1;
  std::vector<double> values;

  std::size_t frames() const { return values.size() / width; }
  std::span<const double> frame(std::size_t index) const {
    return std::span(values).subspan(index * width, width);
  }
  void append(std::span<const double> more) { values.append_range(more); }
};

/// What the firmware's marks should record for a recording, or for a piece of one.
struct Reference {
  std::vector<ProbeValues> probes;  ///< in the order of the signal path
  std::vector<int> decisions;       ///< one for each main decision mark; negative for none
};

/// Which piece of a recording some samples are.
enum class Piece : std::uint8_t { kNotLast, kLast };

/// A reference that takes a recording from reset, in pieces of any length, in constant memory.
class ReferenceStream {
 public:
  virtual ~ReferenceStream() = default;

  /// The frames that these samples settle, and after the last piece all that are left. Every probe
  /// is there each time, even with no frame.
  virtual Reference hear(Samples samples, Piece piece) = 0;
};

enum class Arithmetic : std::uint8_t {
  kFixed,     ///< equal to the firmware, bit for bit
  kFloating,  ///< the same algorithm in double precision, with the model unquantised
};

/// A loaded model. `parameters` are always all of the firmware's, after `facts` have been applied.
class Model {
 public:
  virtual ~Model() = default;

  virtual const ModelFacts& facts() const = 0;

  /// Quantises the model. Throws InputError if the firmware cannot run it with these parameters.
  virtual ModelData data(const Parameters& parameters) const = 0;

  /// Null if this kind has no reference implementation.
  virtual std::unique_ptr<ReferenceStream> reference_stream(const Parameters& /*parameters*/,
                                                            Arithmetic /*arithmetic*/) const {
    return nullptr;
  }

  /// Of a whole recording.
  std::optional<Reference> reference(Samples samples, const Parameters& parameters,
                                     Arithmetic arithmetic) const {
    const std::unique_ptr<ReferenceStream> stream = reference_stream(parameters, arithmetic);
    return stream ? std::optional(stream->hear(samples, Piece::kLast)) : std::nullopt;
  }

  /// Why this audio is unlike all that the model was trained on, as a clause; nothing if it is
  /// not. It costs about as much as simulating the samples, so pass an excerpt of a few seconds.
  virtual std::optional<std::string> unfamiliar(Samples /*samples*/,
                                                const Parameters& /*parameters*/) const {
    return std::nullopt;
  }
};

/// One audio file of a corpus.
struct Recording {
  std::string name;    ///< for messages
  std::string origin;  ///< files cut from one take share this, and stay together in a fold
  std::string hash;    ///< of the audio; letters and digits only
  int label = 0;       ///< index into Training::labels
  std::vector<Word24> samples;
};

struct Training {
  std::vector<std::string> labels;
  std::vector<Recording> recordings;
  Parameters parameters;  ///< all of the firmware's
  Parameters given;       ///< those of them that the user set
  std::uint64_t seed = 1;
  int jobs = 1;  ///< threads; the result does not depend on it
  /// Takes a line of progress. Called by one thread at a time.
  std::function<void(const std::string&)> progress = [](const std::string&) {};
};

struct TrainedModel {
  std::string text;                       ///< the model file
  std::vector<std::string> summary;       ///< lines on what was chosen and how well it fits
  std::optional<double> cross_validated;  ///< frame accuracy on held-out training recordings, 0..1
};

/// The functions that a kind lacks are null. All throw InputError for bad input.
struct ModelKind {
  std::string_view name;
  std::unique_ptr<Model> (*load)(const File& model,
                                 const std::optional<File>& htk_config) = nullptr;
  TrainedModel (*train)(const Training& training) = nullptr;
  /// The firmware parameters that an HTK configuration states. Null if the kind takes none, and
  /// then `load` must not be given one.
  Parameters (*read_htk_config)(const File& htk_config) = nullptr;
  /// The model files of single training runs from different random starts, with the usual settings
  /// and no cross-validation: for studies of how much a result depends on its start.
  std::vector<std::string> (*train_runs)(const Training& training, int runs) = nullptr;
};

/// Every kind. To add one, list it in registry.cpp.
const std::vector<ModelKind>& model_kinds();

/// Throws InputError, at `place`, if there is no kind of that name.
const ModelKind& find_model_kind(std::string_view name, const Place& place);

/// The value of a parameter that a kind needs. Throws InputError if the firmware declares none.
double parameter(const Parameters& parameters, std::string_view name);

}  // namespace earsim::host
