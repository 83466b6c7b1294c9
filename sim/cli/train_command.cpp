#include <fmt/format.h>

#include <cstdio>

#include "isa/assembler/assembler.hpp"
#include "sim/cli/command.hpp"
#include "sim/cli/design_options.hpp"
#include "sim/cli/result_output.hpp"
#include "sim/eval/training.hpp"
#include "sim/host/output_file.hpp"
#include "sim/report/evaluation_report.hpp"
#include "sim/report/text_table.hpp"

namespace earsim {
namespace {

std::string training_data_text(const host::Training& training, int sample_rate) {
  TextTable table("lrr", {"class", "files", "seconds"});
  for (std::size_t label = 0; label < training.labels.size(); ++label) {
    double files = 0;
    double samples = 0;
    for (const host::Recording& recording : training.recordings) {
      if (recording.label != static_cast<int>(label)) continue;
      files += 1;
      samples += static_cast<double>(recording.samples.size());
    }
    table.add({training.labels[label], grouped(files), grouped(samples / sample_rate)});
  }
  return table.text();
}

class TrainCommand : public Command {
 public:
  Usage usage() override {
    return {"train",
            "Train a firmware's model on folders of audio",
            {"earsim train hmm --corpus sounds/train -o my.mmf",
             "earsim train hmm --corpus sounds/train --classes speech,wind --set firmware.mfcc=6 "
             "-o my.mmf"},
            design_.training_options() +
                Options{
                    {"--corpus", &corpus_, "DIR", "A folder of audio for each class", true},
                    {"-o,--output", &output_, "MODEL", "The model file to write", true},
                    {"--classes", &classes_, "A,B,...", "The folders to learn from"},
                    {"--seed", &seed_, "N", "The same seed gives the same model (default 1)"},
                    jobs_option(jobs_),
                }};
  }

  ExitStatus execute() override {
    const Trainer trainer(design_.request());
    const Corpus corpus = training_corpus(trainer.design(), corpus_, split_at_commas(classes_));
    for (const std::string& note : corpus.notes) print_remark("note", note);
    std::vector<ClipRemark> notes;
    host::Training training = trainer.prepare(corpus, &notes);
    for (const ClipRemark& note : notes) print_remark("note", remark_text(note));
    OutputFile output(output_);
    fmt::print(stderr, "\n{}\n",
               training_data_text(training, trainer.design().framing.sample_rate));

    training.seed = seed_;
    training.jobs = jobs_;
    training.progress = [](const std::string& line) { fmt::print(stderr, "{}\n", line); };
    const host::TrainedModel model = trainer.train(training);
    output.commit(model.text);

    std::FILE* report = is_standard_output(output_) ? stderr : stdout;
    for (const std::string& line : model.summary) fmt::print(report, "{}\n", line);
    fmt::print(report, "wrote {}\n", output_);
    warn_if_it_cannot_run(trainer.request_with(model.text, output_));
    return ExitStatus::kSuccess;
  }

 private:
  /// The model is kept even so, since a larger platform may run it.
  static void warn_if_it_cannot_run(const DesignRequest& request) {
    try {
      assemble(assembly_input(resolve(request)));
    } catch (const InputError& error) {
      print_remark("warning",
                   fmt::format("the model cannot run on this platform: {}", error.what()));
    }
  }

  DesignOptions design_;
  std::string corpus_;
  std::string output_;
  std::vector<std::string> classes_;
  int seed_ = 1;
  int jobs_ = 1;
};

}  // namespace

std::unique_ptr<Command> make_train_command() { return std::make_unique<TrainCommand>(); }

}  // namespace earsim
