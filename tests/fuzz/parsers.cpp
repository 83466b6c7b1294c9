#include <array>
#include <cmath>

#include "firmware/host/htk/config.hpp"
#include "firmware/host/model_kind.hpp"
#include "isa/assembler/disassembler.hpp"
#include "isa/assembler/image_file.hpp"
#include "isa/text/text_file.hpp"
#include "sim/debug/dap_messages.hpp"
#include "sim/host/built_in_files.hpp"
#include "sim/host/input_file.hpp"
#include "sim/run/control_file.hpp"
#include "sim/run/segments.hpp"
#include "targets.hpp"

namespace earsim {
namespace {

BuiltInFile fuzzed_file{"input", nullptr, nullptr};

/// For readers that take a path: the input poses as the one built-in file.
std::string path_holding(const std::string& bytes) {
  fuzzed_file.begin = bytes.data();
  fuzzed_file.end = bytes.data() + bytes.size();
  return built_in_path(fuzzed_file.project_path);
}

void use_image(const Image& image) {
  const std::string text = write_image(image);
  try {
    fuzz::require(write_image(read_image(text, "again")) == text, "an image reads back the same");
  } catch (const InputError& error) {
    throw std::logic_error(error.what());
  }
  disassemble(image);
  listing(image, {});
}

/// The number, command and problem of each message, when the bytes come `piece` at a time.
std::string dap_requests(std::string_view bytes, std::size_t piece) {
  debug::DapReader reader;
  std::string requests;
  for (std::size_t at = 0; at < bytes.size(); at += piece) {
    reader.feed(bytes.substr(at, piece));
    while (const auto request = reader.next()) {
      fuzz::require(request->problem.empty() == (request->arguments != nullptr),
                    "a request has arguments or a problem");
      requests += std::to_string(request->sequence) + request->command + request->problem;
    }
  }
  return requests;
}

/// Quantises the model, and runs its fixed-point reference on a few frames.
void use_model(const host::Model& model) {
  host::Parameters parameters = model.facts().required;
  parameters.insert(model.facts().preferred.begin(), model.facts().preferred.end());
  parameters.insert({{"placement", 0}, {"penalty", -400}, {"threshold", 0.5}, {"window", 5}});
  model.data(parameters);
  std::array<Word24, 256> samples{};
  samples[100] = kWordMax;
  model.reference(samples, parameters, host::Arithmetic::kFixed);
}

}  // namespace

std::span<const BuiltInFile> built_in_files() { return {&fuzzed_file, 1}; }

void fuzz::assembler(const std::string& bytes) {
  const std::string text = clean_text(bytes, "input");
  AssemblyInput input{.tables = {{"weights", {{1, -2, 3}, 23}}}};
  input.read = [&](const std::string&) { return std::optional(text); };
  use_image(assemble_text(text, input));
}

void fuzz::image(const std::string& bytes) { use_image(read_image(bytes, "input")); }

void fuzz::mmf(const std::string& bytes) {
  use_model(*host::find_model_kind("hmm", {}).load({"input", bytes}, std::nullopt));
}

void fuzz::htk_config(const std::string& bytes) {
  const host::FrontEnd front_end = host::read_htk_config({"input", bytes});
  for (const auto& [name, value] : front_end.parameters()) {
    require(std::isfinite(value), "a front end's parameters are finite");
  }
}

void fuzz::model(const std::string& bytes) {
  for (const host::ModelKind& kind : host::model_kinds()) {
    const std::string name(kind.name);
    const bool named = bytes.find("kind " + name) != std::string::npos || bytes.starts_with(name);
    if (named) use_model(*kind.load({"input", bytes}, std::nullopt));
  }
}

void fuzz::labels(const std::string& bytes) {
  const std::vector<LabelledSpan> spans = read_label_file(path_holding(bytes));
  for (const LabelledSpan& span : spans) {
    require(span.start <= span.end && std::isfinite(span.end), "a label runs forward in time");
  }
  label_file_text(labels_within(spans, 10, "input"), "out.lab");
}

void fuzz::dap(const std::string& bytes) {
  // Few mutations keep a header's length right, so the bytes are also tried as a body.
  dap_requests("Content-Length: " + std::to_string(bytes.size()) + "\r\n\r\n" + bytes, 1U << 20);
  require(dap_requests(bytes, 7) == dap_requests(bytes, bytes.size()),
          "messages are the same however they are cut up");
}

void fuzz::events(const std::string& bytes) { read_control_file(path_holding(bytes), 16000); }

}  // namespace earsim
