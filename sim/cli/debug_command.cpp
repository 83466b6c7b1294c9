#include "isa/assembler/assembler.hpp"
#include "sim/cli/command.hpp"
#include "sim/cli/jitter_options.hpp"
#include "sim/cli/run_options.hpp"
#include "sim/debug/console.hpp"
#include "sim/debug/dap_session.hpp"

namespace earsim {
namespace {

class DebugCommand : public Command {
 public:
  Usage usage() override {
    Options options = without(without(run_.options(), "--engine"), "--json");
    for (Option& option : options) {
      if (option.names == "--audio") option.help = "The input (default: the demo)";
    }
    return {"debug",
            "Step through firmware, forward and back, from a terminal, a script or an editor",
            {"earsim debug my_firmware --audio street.wav", "earsim debug hmm < commands.txt",
             "earsim debug --dap"},
            options + jitter_.options() +
                Options{{"--dap", &dap_, "",
                         "Serve the Debug Adapter Protocol on standard input and output"}}};
  }

  ExitStatus execute() override {
    const debug::TargetRequest request{run_.design.request(), run_.audio, run_.feedback,
                                       run_.events, jitter_.seed};
    if (!dap_) {
      return debug::run_console(load(request)) ? ExitStatus::kSuccess : ExitStatus::kFirmwareFailed;
    }
    debug::serve_dap(request, [this](const debug::TargetRequest& launch) { return load(launch); });
    return ExitStatus::kSuccess;
  }

 private:
  debug::Target load(const debug::TargetRequest& request) {
    const DesignRequest& design = request.design;
    for (const std::string& path : {request.audio, request.feedback, request.events,
                                    design.platform, design.model, design.htk_config}) {
      if (path == "-" || path == "/dev/stdin") {
        throw InputError({path}, "standard input carries the debugger's commands; give a file");
      }
    }
    run_.feedback = request.feedback;
    run_.events = request.events;
    jitter_.seed = request.jitter_seed;

    debug::Target target{.design = resolve(design)};
    target.image = assemble(assembly_input(target.design));
    target.audio = open_audio(request.audio, audio_request(target.design));
    target.simulation.jitter = jitter_.jitter();
    run_.add_wearer(target.design, target.simulation);
    return target;
  }

  RunOptions run_;
  JitterOptions jitter_;
  bool dap_ = false;
};

}  // namespace

std::unique_ptr<Command> make_debug_command() { return std::make_unique<DebugCommand>(); }

}  // namespace earsim
