#include <algorithm>
#include <cmath>

#include "firmware/host/htk/config.hpp"
#include "firmware/host/htk/hmm_set.hpp"
#include "firmware/host/model_kind.hpp"
#include "isa/assembler/disassembler.hpp"
#include "isa/assembler/image_file.hpp"
#include "isa/text/text_file.hpp"
#include "sim/debug/dap_messages.hpp"
#include "sim/host/built_in_files.hpp"
#include "sim/host/input_file.hpp"
#include "sim/run/control_file.hpp"
#include "sim/run/segments.hpp"
#include "support/loaded_words.hpp"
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
  const Image read = fuzz::without_refusal([&] { return read_image(text, "again"); });
  fuzz::require(write_image(read) == text, "an image reads back the same");
  listing(image, {});
  const std::string source = disassemble(image);
  if (image.segments.empty()) return;
  const Image again = fuzz::without_refusal([&] { return assemble_text(source); });
  fuzz::require(test::loaded_words(again) == test::loaded_words(image),
                "a disassembly assembles to the same words");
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

/// Quantises the model, and runs its references on enough audio for a decision.
void use_model(const host::Model& model, std::size_t samples, int placement) {
  host::Parameters parameters = model.facts().required;
  parameters.insert(model.facts().preferred.begin(), model.facts().preferred.end());
  parameters.insert({{"placement", placement}, {"penalty", -400}});
  model.data(parameters);
  std::vector<Word24> audio(samples);
  for (std::size_t i = 0; i < samples; ++i) audio[i] = i * i % 7 < 2 ? kWordMin : kWordMax;
  for (const auto arithmetic : {host::Arithmetic::kFixed, host::Arithmetic::kFloating}) {
    const host::Reference reference = model.reference(audio, parameters, arithmetic).value();
    for (const int decision : reference.decisions) {
      fuzz::require(decision < std::ssize(model.facts().labels), "a decision names a class");
    }
  }
  model.unfamiliar(audio, parameters);
}

void use_hmm(const host::File& mmf, const std::optional<host::File>& config, int placement) {
  const auto model = host::find_model_kind("hmm", {}).load(mmf, config);
  const host::Parameters& front_end = model->facts().required;
  use_model(*model, front_end.at("frame") + front_end.at("hop"), placement);
}

/// The bytes' length picks among the three placements.
int placement_for(const std::string& bytes) { return static_cast<int>(bytes.size() % 3); }

}  // namespace

std::span<const BuiltInFile> built_in_files() { return {&fuzzed_file, 1}; }

void fuzz::assembler(const std::string& bytes) {
  const std::string text = clean_text(bytes, "input");
  AssemblyInput input{.tables = {{"weights", {{1, -2, 3}, 23}}}};
  input.read = [&](const std::string&) { return std::optional(text); };
  use_image(assemble_text(text, input));
}

void fuzz::image(const std::string& bytes) {
  use_image(read_image(clean_text(bytes, "input"), "input"));
}

void fuzz::mmf(const std::string& bytes) {
  const bool is_ours = host::read_mmf({"input", bytes}).id.starts_with("earsim=");
  const host::File config{"config", "TARGETKIND=MFCC_D\nNUMCEPS=1\nTARGETRATE=1e5"};
  use_hmm({"input", bytes}, is_ours ? std::nullopt : std::optional(config), placement_for(bytes));
}

/// The configuration is given a model of one Gaussian, as wide as it asks for.
void fuzz::htk_config(const std::string& bytes) {
  const host::FrontEnd front_end = host::read_htk_config({"input", bytes});
  const int width = front_end.features();
  const std::vector<double> ones(width, 1);
  const host::Hmm model{"only", {{{1, ones, ones}}}, {{0, 1, 0}, {0, 0.5, 0.5}, {0, 0, 0}}};
  use_hmm({"model", host::write_mmf({"", front_end.parameter_kind(), width, {model}})},
          host::File{"input", bytes}, placement_for(bytes));
}

void fuzz::model(const std::string& bytes) {
  constexpr std::size_t kSamplesToDecide = 3200;
  for (const std::string kind : {"ann", "wann", "dhmm", "scene"}) {
    if (!bytes.contains("kind " + kind)) continue;
    const auto model = host::find_model_kind(kind, {}).load({"input", bytes}, std::nullopt);
    use_model(*model, kSamplesToDecide, 0);
  }
}

void fuzz::tables(const std::string& bytes) {
  const auto model = host::find_model_kind("tables", {}).load({"input", bytes}, std::nullopt);
  const host::ModelData data = model->data({});
  for (const auto& [name, table] : data.tables) {
    require(std::ranges::all_of(table.words, fits_word), "a table holds words");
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
