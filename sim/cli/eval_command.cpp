#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "isa/assembler/assembler.hpp"
#include "sim/cli/command.hpp"
#include "sim/cli/design_options.hpp"
#include "sim/cli/result_output.hpp"
#include "sim/eval/evaluation.hpp"
#include "sim/report/evaluation_report.hpp"

namespace earsim {
namespace {

class EvalCommand : public Command {
 public:
  Usage usage() override {
    return {"eval",
            "Score a classifier by running a corpus through the chip",
            {"earsim eval hmm --corpus sounds/test",
             "earsim eval hmm --corpus sounds/test --model my.mmf --json -"},
            design_.options() +
                Options{
                    {"--corpus", &corpus_, "DIR", "A folder of audio for each class", true},
                    {"--skip", &skip_, "SECONDS", "Leave the start of each clip unscored"},
                    {"--allow-training-audio", &options_.allow_training_audio, "",
                     "Score audio even if the model was trained on it"},
                    engine_option(engine_),
                    jobs_option(options_.jobs),
                    json_option(json_path_),
                }};
  }

  ExitStatus execute() override {
    options_.engine = parse_engine(engine_);
    options_.skip_seconds =
        Declaration{.key = "skip", .unit = "s", .min = 0, .max = 1e6}.parse(skip_, {"--skip"});
    const Design design = design_.resolve_to_run();
    const Image image = assemble(assembly_input(design));
    const Corpus corpus = scoring_corpus(design, corpus_);
    ResultOutput output(json_path_, options_.engine);

    const Evaluation evaluation = evaluate(design, image, corpus, options_);
    output.write(evaluation_json(evaluation), evaluation_text(design, evaluation));
    for (const std::string& note : evaluation.notes) print_remark("note", note);
    for (const ClipRemark& remark : evaluation.warnings)
      print_remark("warning", remark_text(remark));
    for (const ClipRemark& remark : evaluation.failures)
      print_remark("failed", remark_text(remark));
    return evaluation.failures.empty() ? ExitStatus::kSuccess : ExitStatus::kFirmwareFailed;
  }

 private:
  DesignOptions design_;
  EvaluationOptions options_{.speech_in_noise = true, .progress_label = "scoring"};
  std::string corpus_;
  std::string skip_ = "0";
  std::string engine_;
  std::string json_path_;
};

}  // namespace

std::unique_ptr<Command> make_eval_command() { return std::make_unique<EvalCommand>(); }

}  // namespace earsim
