#include <fmt/core.h>

#include "firmware/host/ann/ann.hpp"
#include "firmware/host/dhmm/dhmm.hpp"
#include "firmware/host/hmm/kind.hpp"
#include "firmware/host/model_kind.hpp"
#include "firmware/host/scene/scene.hpp"
#include "firmware/host/tables/kind.hpp"
#include "isa/text/suggest.hpp"

namespace earsim::host {

const std::vector<ModelKind>& model_kinds() {
  static const std::vector<ModelKind> kinds = {hmm_kind(),  tables_kind(), ann_kind(),
                                               wann_kind(), dhmm_kind(),   scene_kind()};
  return kinds;
}

const ModelKind& find_model_kind(std::string_view name, const Place& place) {
  std::vector<std::string> known;
  for (const ModelKind& kind : model_kinds()) {
    if (kind.name == name) return kind;
    known.emplace_back(kind.name);
  }
  throw InputError(place,
                   fmt::format("unknown model kind '{}'{}", name, did_you_mean(name, known)));
}

double parameter(const Parameters& parameters, std::string_view name) {
  const auto found = parameters.find(name);
  if (found == parameters.end()) {
    throw InputError(
        {"firmware.yaml"},
        fmt::format("this kind of model needs the parameter '{}'; declare it, or make the model "
                    "with the built-in firmware of its kind and load that with --model",
                    name));
  }
  return found->second;
}

}  // namespace earsim::host
