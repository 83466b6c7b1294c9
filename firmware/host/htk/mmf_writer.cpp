#include <fmt/core.h>

#include <cmath>
#include <numbers>

#include "firmware/host/htk/hmm_set.hpp"
#include "isa/text/htk_string.hpp"

namespace earsim::host {
namespace {

std::string number_row(const std::vector<double>& values) {
  std::string row;
  for (const double value : values) row += fmt::format(" {:e}", value);
  return row + '\n';
}

std::string mixture_text(const Mixture& mixture) {
  std::string text = mixture.size() > 1 ? fmt::format("<NUMMIXES> {}\n", mixture.size()) : "";
  for (std::size_t index = 0; index < mixture.size(); ++index) {
    const Gaussian& gaussian = mixture[index];
    if (mixture.size() > 1) text += fmt::format("<MIXTURE> {} {:e}\n", index + 1, gaussian.weight);
    text += fmt::format("<MEAN> {0}\n{1}<VARIANCE> {0}\n{2}<GCONST> {3:e}\n", gaussian.mean.size(),
                        number_row(gaussian.mean), number_row(gaussian.variance),
                        gaussian.log_normaliser());
  }
  return text;
}

std::string model_text(const Hmm& model) {
  std::string text = fmt::format("~h {}\n<BEGINHMM>\n<NUMSTATES> {}\n", htk_string(model.name),
                                 model.transitions.size());
  for (std::size_t state = 0; state < model.states.size(); ++state) {
    text += fmt::format("<STATE> {}\n{}", state + 2, mixture_text(model.states[state]));
  }
  text += fmt::format("<TRANSP> {}\n", model.transitions.size());
  for (const auto& row : model.transitions) text += number_row(row);
  return text + "<ENDHMM>\n";
}

}  // namespace

double Gaussian::log_normaliser() const {
  double sum = 0;
  for (const double value : variance) sum += std::log(2 * std::numbers::pi * value);
  return sum;
}

std::string write_mmf(const HmmSet& set) {
  std::string text = "~o\n";
  if (!set.id.empty()) text += fmt::format("<HMMSETID> {}\n", htk_string(set.id));
  text += fmt::format("<STREAMINFO> 1 {0}\n<VECSIZE> {0}<NULLD><{1}><DIAGC>\n", set.vector_size,
                      set.parameter_kind);
  for (const std::string& tag : set.tags) {
    text += fmt::format("~u {} <MEAN> 1 0\n", htk_string(tag));
  }
  for (const Hmm& model : set.models) text += model_text(model);
  return text;
}

}  // namespace earsim::host
