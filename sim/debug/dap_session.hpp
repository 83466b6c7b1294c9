// The debugger as the Debug Adapter Protocol sees it. The CFX is thread 1, and HEAR thread 2.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "sim/debug/dap_messages.hpp"
#include "sim/debug/debugger.hpp"

namespace earsim::debug {

using TargetLoader = std::function<Target(const TargetRequest&)>;

/// Serves standard input and output until the client leaves. A launch request overrides what it
/// gives of `defaults`. Throws InputError if the stream loses its framing.
void serve_dap(const TargetRequest& defaults, const TargetLoader& load);

class DapSession {
 public:
  struct Client {
    std::function<void(const std::string&)> send;
    /// Called while the chip runs. It serves the requests that cannot wait.
    std::function<void()> attend;
  };

  DapSession(TargetRequest defaults, TargetLoader load, Client client);

  /// Sends the response, and any events. A request to run returns once the chip has stopped.
  void serve(const DapRequest& request);
  /// Whether it may be served while the chip runs.
  static bool is_urgent(const DapRequest& request);
  void hang_up() { finished_ = true; }
  bool finished() const { return finished_; }

 private:
  /// Returns the body of the response.
  using Handler = Json (DapSession::*)(const Json& arguments);
  using Move = std::function<void()>;

  // dap_session.cpp
  static Handler handler_of(const std::string& command);
  void send(Json message);
  void send_event(const char* name, Json body);
  void say(const char* category, const std::string& text);
  Debugger& debugger();
  void then_move(Move move);
  void report_stop(bool was_at_end);
  void send_end();
  Json initialize(const Json& arguments);
  Json launch(const Json& arguments);
  Json configuration_done(const Json& arguments);
  template <void (Debugger::*kMove)()>
  Json move(const Json& arguments);
  Json next(const Json& arguments);
  template <void (Debugger::*kMove)(Core, std::uint64_t)>
  Json step(const Json& arguments);
  Json pause(const Json& arguments);
  Json terminate(const Json& arguments);
  Json disconnect(const Json& arguments);

  // dap_breakpoints.cpp
  Json replace_breakpoints(const std::string& group, const Json& wanted,
                           const std::function<Breakpoint(const Json&)>& make);
  Json set_breakpoints(const Json& arguments);
  Json set_function_breakpoints(const Json& arguments);
  Json set_data_breakpoints(const Json& arguments);
  Json set_exception_breakpoints(const Json& arguments);

  // dap_inspection.cpp
  Json source_json(const std::string& name);
  const SourceFile& file_of(const Json& source);
  Json threads(const Json& arguments);
  Json stack_trace(const Json& arguments);
  Json scopes(const Json& arguments);
  Json variables(const Json& arguments);
  Json memory_variable(const std::string& name, const Location& location);
  Json data_breakpoint_info(const Json& arguments);
  Json evaluate(const Json& arguments);
  Json source(const Json& arguments);

  TargetRequest defaults_;
  TargetLoader load_;
  Client client_;
  std::optional<Debugger> debugger_;
  std::int64_t sequence_ = 0;
  int first_line_ = 1;  ///< in the client's counting, as is the column
  int first_column_ = 1;
  bool stops_on_entry_ = false;
  bool no_debug_ = false;
  bool running_ = false;
  bool pause_ = false;
  bool terminating_ = false;
  bool finished_ = false;
  Move after_response_;
  std::map<std::string, std::vector<int>> groups_;  ///< breakpoints that one request replaces
  std::vector<Location> arrays_;                    ///< that can be opened, until the next move
};

/// The core that the arguments' threadId stands for.
Core thread_core(const Json& arguments);
inline int thread_id(Core core) { return core == Core::kCfx ? 1 : 2; }

}  // namespace earsim::debug
