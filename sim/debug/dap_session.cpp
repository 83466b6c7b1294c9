// Dispatch, the life of a session, and running.
#include "sim/debug/dap_session.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>
#include <utility>

#include "sim/debug/views.hpp"

namespace earsim::debug {
namespace {

TargetRequest launch_request(TargetRequest request, const Json& arguments) {
  DesignRequest& design = request.design;
  for (const auto& [key, text] : {std::pair("firmware", &design.firmware),
                                  {"platform", &design.platform},
                                  {"model", &design.model},
                                  {"htkConfig", &design.htk_config},
                                  {"audio", &request.audio},
                                  {"feedback", &request.feedback},
                                  {"events", &request.events}}) {
    if (!arguments.contains(key)) continue;
    if (!arguments[key].is_string()) refuse(fmt::format("'{}' must be a string", key));
    *text = arguments[key].get<std::string>();
  }
  const Json settings = arguments.value("set", Json::object());
  if (!settings.is_object()) refuse(R"('set' must be an object, such as {"clock": "1.28 MHz"})");
  for (const auto& [key, value] : settings.items()) {
    design.settings.push_back(
        {key, value.is_string() ? value.get<std::string>() : json_line(value), {"set"}});
  }
  if (arguments.contains("jitter")) {
    request.jitter_seed =
        static_cast<int>(parse_count(json_line(arguments["jitter"]), 0, INT32_MAX));
  }
  return request;
}

const char* stop_reason(const Debugger& debugger) {
  if (const Breakpoint* hit = debugger.hit()) {
    if (debugger.now().access) return "data breakpoint";
    return hit->place.line > 0 ? "breakpoint" : "function breakpoint";
  }
  if (debugger.stop() == Stop::kStart) return "entry";
  if (debugger.stop() == Stop::kPause) return "pause";
  return debugger.stop() == Stop::kEnd ? "exception" : "step";
}

}  // namespace

Core thread_core(const Json& arguments) {
  const Json id = arguments.value("threadId", Json(thread_id(Core::kCfx)));
  if (id == thread_id(Core::kCfx)) return Core::kCfx;
  if (id != thread_id(Core::kHear)) refuse("the threads are 1, the CFX, and 2, HEAR");
  return Core::kHear;
}

DapSession::DapSession(TargetRequest defaults, TargetLoader load, Client client)
    : defaults_(std::move(defaults)), load_(std::move(load)), client_(std::move(client)) {}

DapSession::Handler DapSession::handler_of(const std::string& command) {
  static const std::map<std::string, Handler> kHandlers = {
      {"initialize", &DapSession::initialize},
      {"launch", &DapSession::launch},
      {"configurationDone", &DapSession::configuration_done},
      {"continue", &DapSession::move<&Debugger::resume>},
      {"next", &DapSession::next},
      {"stepIn", &DapSession::step<&Debugger::step>},
      {"stepOut", &DapSession::move<&Debugger::step_out>},
      {"stepBack", &DapSession::step<&Debugger::step_back>},
      {"reverseContinue", &DapSession::move<&Debugger::reverse>},
      {"pause", &DapSession::pause},
      {"terminate", &DapSession::terminate},
      {"disconnect", &DapSession::disconnect},
      {"setBreakpoints", &DapSession::set_breakpoints},
      {"setFunctionBreakpoints", &DapSession::set_function_breakpoints},
      {"setDataBreakpoints", &DapSession::set_data_breakpoints},
      {"setExceptionBreakpoints", &DapSession::set_exception_breakpoints},
      {"dataBreakpointInfo", &DapSession::data_breakpoint_info},
      {"threads", &DapSession::threads},
      {"stackTrace", &DapSession::stack_trace},
      {"scopes", &DapSession::scopes},
      {"variables", &DapSession::variables},
      {"evaluate", &DapSession::evaluate},
      {"source", &DapSession::source},
  };
  const auto found = kHandlers.find(command);
  if (found == kHandlers.end()) refuse(fmt::format("earsim has no request '{:.80}'", command));
  return found->second;
}

bool DapSession::is_urgent(const DapRequest& request) {
  const std::string& command = request.command;
  return command == "pause" || command == "threads" || command == "terminate" ||
         command == "disconnect" || command == "source" || command.ends_with("Breakpoints");
}

void DapSession::serve(const DapRequest& request) {
  Json response{{"type", "response"},
                {"request_seq", request.sequence},
                {"command", request.command},
                {"success", true}};
  std::string problem;
  try {
    if (!request.problem.empty()) refuse(request.problem);
    Json body = (this->*handler_of(request.command))(*request.arguments);
    if (!body.is_null()) response["body"] = std::move(body);
  } catch (const InputError& error) {
    problem = error.place().source == "debug" ? error.cause() : error.what();
  } catch (const Json::exception& error) {
    problem = fmt::format("bad arguments: {}", error.what());
  }
  const Move action = std::exchange(after_response_, nullptr);
  if (problem.empty()) {
    send(std::move(response));
    if (action) action();
  } else if (request.command.empty()) {
    say("important", problem);  // There is no request to answer.
  } else {
    response["success"] = false;
    response["message"] = problem;
    // Clients need not show `message`. The text is a variable, as braces in a format would be read.
    response["body"]["error"] = {{"id", 1},
                                 {"format", "{cause}"},
                                 {"variables", {{"cause", problem}}},
                                 {"showUser", request.command == "launch"}};
    send(std::move(response));
  }
}

void DapSession::send(Json message) {
  message["seq"] = ++sequence_;
  client_.send(dap_message_bytes(message));
}

void DapSession::send_event(const char* name, Json body) {
  send({{"type", "event"}, {"event", name}, {"body", std::move(body)}});
}

void DapSession::say(const char* category, const std::string& text) {
  send_event("output", {{"category", category}, {"output", text + '\n'}});
}

Debugger& DapSession::debugger() {
  if (!debugger_) refuse("no firmware has been launched");
  return *debugger_;
}

void DapSession::then_move(Move move) {
  const bool was_at_end = debugger().stop() == Stop::kEnd;
  after_response_ = [this, was_at_end, move = std::move(move)] {
    arrays_.clear();
    pause_ = false;
    running_ = true;
    std::string problem;
    try {
      move();
    } catch (const InputError& error) {
      problem = error.what();
    }
    running_ = false;
    if (problem.empty()) return report_stop(was_at_end);
    say("stderr", problem);
    send_event("terminated", Json::object());
  };
}

void DapSession::report_stop(bool was_at_end) {
  if (finished_) return;
  const Debugger& stopped = debugger();
  // A failure stops first, so that it can be looked at, and gone back from.
  const bool shows_failure = !stopped.failure().empty() && !was_at_end && !no_debug_;
  if (terminating_ || (stopped.stop() == Stop::kEnd && !shows_failure)) return send_end();
  const std::string text = stop_text(stopped);
  Json body{{"reason", stop_reason(stopped)},
            {"threadId", thread_id(stopped_core(stopped))},
            {"allThreadsStopped", true}};
  if (!text.empty()) body["text"] = text;
  if (const Breakpoint* hit = stopped.hit()) body["hitBreakpointIds"] = Json::array({hit->id});
  if (stopped.hit() != nullptr && stopped.now().access) say("console", text);
  send_event("stopped", std::move(body));
}

void DapSession::send_end() {
  if (debugger_ && debugger_->stop() == Stop::kEnd) {
    const bool failed = !debugger_->failure().empty();
    say(failed ? "stderr" : "console", stop_text(*debugger_));
    send_event("exited", {{"exitCode", failed ? 1 : 0}});
  }
  send_event("terminated", Json::object());
}

Json DapSession::initialize(const Json& arguments) {
  if (arguments.value("pathFormat", "path") != "path") refuse("pathFormat must be 'path'");
  first_line_ = arguments.value("linesStartAt1", true) ? 1 : 0;
  first_column_ = arguments.value("columnsStartAt1", true) ? 1 : 0;
  Json capabilities;
  for (const char* name :
       {"supportsConfigurationDoneRequest", "supportsFunctionBreakpoints",
        "supportsConditionalBreakpoints", "supportsDataBreakpoints", "supportsStepBack",
        "supportsEvaluateForHovers", "supportsTerminateRequest"}) {
    capabilities[name] = true;
  }
  return capabilities;
}

Json DapSession::launch(const Json& arguments) {
  if (debugger_) refuse("a firmware has already been launched");
  stops_on_entry_ = arguments.value("stopOnEntry", false);
  no_debug_ = arguments.value("noDebug", false);
  debugger_.emplace(load_(launch_request(defaults_, arguments)), [this] {
    client_.attend();
    return pause_ || terminating_ || finished_;
  });
  // Only now can breakpoints be placed, so only now is the client asked for them.
  after_response_ = [this] { send_event("initialized", Json::object()); };
  return {};
}

Json DapSession::configuration_done(const Json& /*arguments*/) {
  then_move([this] {
    if (!stops_on_entry_ || no_debug_) debugger().run_from_start();
  });
  return {};
}

template <void (Debugger::*kMove)()>
Json DapSession::move(const Json& /*arguments*/) {
  if (kMove == &Debugger::step_out) debugger().require_caller();
  then_move([this] { (debugger().*kMove)(); });
  return kMove == &Debugger::resume ? Json{{"allThreadsContinued", true}} : Json();
}

template <void (Debugger::*kMove)(Core, std::uint64_t)>
Json DapSession::step(const Json& arguments) {
  then_move([this, core = thread_core(arguments)] { (debugger().*kMove)(core, 1); });
  return {};
}

Json DapSession::next(const Json& arguments) {
  if (thread_core(arguments) == Core::kHear) return step<&Debugger::step>(arguments);
  return move<&Debugger::step_over>(arguments);
}

Json DapSession::pause(const Json& /*arguments*/) {
  pause_ = true;
  return {};
}

Json DapSession::terminate(const Json& /*arguments*/) {
  terminating_ = true;
  if (!running_) after_response_ = [this] { send_end(); };
  return {};
}

Json DapSession::disconnect(const Json& /*arguments*/) {
  hang_up();
  return {};
}

}  // namespace earsim::debug
