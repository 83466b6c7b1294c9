// `earsim asm` and `earsim disasm`.
#include "isa/assembler/disassembler.hpp"
#include "isa/assembler/image_file.hpp"
#include "sim/cli/command.hpp"
#include "sim/cli/design_options.hpp"
#include "sim/cli/result_output.hpp"
#include "sim/config/chip_settings.hpp"
#include "sim/host/input_file.hpp"
#include "sim/host/output_file.hpp"
#include "sim/report/text_table.hpp"

namespace earsim {
namespace {

bool names_lone_source(const DesignRequest& request) {
  return lower_case_extension(request.firmware) == ".asm";
}

/// A firmware's sources, or one .asm file, which has no parameters and no model.
AssemblyInput sources_to_assemble(const DesignRequest& request) {
  if (!names_lone_source(request)) return assembly_input(resolve(request));
  if (!request.model.empty() || !request.htk_config.empty()) {
    throw InputError({request.firmware},
                     "a lone source takes no model; name its firmware's folder");
  }
  Settings settings = chip_settings();
  load_platform(request.platform, settings);
  for (const Assignment& assignment : request.settings) settings.set(assignment, Layer::kUser);
  return {.sources = {request.firmware},
          .include_folders = {built_in_path("firmware")},
          .capacity = memory_capacity(settings),
          .read = read_source_file};
}

std::string memory_summary(const MemoryWords& used, const MemoryWords& capacity) {
  TextTable table("lrr", {"Memory", "Words used", "of"});
  table.add({"program", grouped(used.program), grouped(capacity.program)});
  table.add({"X", grouped(used.x), grouped(capacity.x)});
  table.add({"Y", grouped(used.y), grouped(capacity.y)});
  table.add({"shared", grouped(used.shared), grouped(capacity.shared)});
  return table.text();
}

class AsmCommand : public Command {
 public:
  Usage usage() override {
    Options options = design_.options();
    options.front().help += ", or one .asm file";
    return {"asm",
            "Assemble firmware, and tell how much memory it takes",
            {"earsim asm hmm --listing -", "earsim asm my_firmware -o my.image"},
            options + Options{{"-o,--output", &image_path_, "FILE", "Write the image"},
                              {"--listing", &listing_path_, "FILE",
                               "Write the listing; - is standard output"}}};
  }

  ExitStatus execute() override {
    const AssemblyInput input = sources_to_assemble(design_.request());
    const Image image = assemble(input);
    // Both are opened before either is written, so that a bad path leaves neither.
    ResultOutput output;
    const auto image_file = output.open(image_path_);
    const auto listing_file = output.open(listing_path_);
    if (image_file) image_file->commit(write_image(image));
    if (listing_file) listing_file->commit(listing(image, input.read));
    output.print(memory_summary(image.used, input.capacity));
    return ExitStatus::kSuccess;
  }

 private:
  DesignOptions design_;
  std::string image_path_;
  std::string listing_path_;
};

class DisasmCommand : public Command {
 public:
  Usage usage() override {
    Options options = design_.options();
    options.front().help += ", or an image or .asm file";
    return {"disasm",
            "Turn an image, or firmware, into source that assembles to the same words",
            {"earsim disasm my.image", "earsim disasm hmm --set firmware.tuned=true -o tuned.asm"},
            options + Options{{"-o,--output", &output_path_, "FILE",
                               "Write the source here, not to standard output"}}};
  }

  ExitStatus execute() override {
    write_file(output_path_, disassemble(load(design_.request())));
    return ExitStatus::kSuccess;
  }

 private:
  static Image load(const DesignRequest& request) {
    const std::string& path = request.firmware;
    const std::string extension = lower_case_extension(path);
    const bool names_image = (is_file(path) || path == "-" || extension == ".image") &&
                             extension != ".yaml" && !names_lone_source(request);
    if (!names_image) return assemble(sources_to_assemble(request));
    if (!request.model.empty() || !request.htk_config.empty() || !request.settings.empty()) {
      throw InputError({path}, "an image is already assembled, so it takes no model or setting");
    }
    return read_image(read_text_file(path), path);
  }

  DesignOptions design_;
  std::string output_path_ = "-";
};

}  // namespace

std::unique_ptr<Command> make_asm_command() { return std::make_unique<AsmCommand>(); }
std::unique_ptr<Command> make_disasm_command() { return std::make_unique<DisasmCommand>(); }

}  // namespace earsim
