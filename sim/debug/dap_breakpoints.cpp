// The requests that set breakpoints.
#include <climits>
#include <nlohmann/json.hpp>
#include <utility>

#include "sim/debug/dap_session.hpp"

namespace earsim::debug {

Json DapSession::replace_breakpoints(const std::string& group, const Json& wanted,
                                     const std::function<Breakpoint(const Json&)>& make) {
  Debugger& core = debugger();
  if (!wanted.is_array()) refuse("'breakpoints' must be an array");
  for (const int id : std::exchange(groups_[group], {})) core.remove(id);
  Json answers = Json::array();
  for (const Json& one : wanted) {
    try {
      if (no_debug_) refuse("this run was launched without debugging");
      const Breakpoint& added = core.add(make(one), one.value("condition", ""));
      groups_[group].push_back(added.id);
      answers.push_back({{"id", added.id}, {"verified", true}});
      if (added.place.line == 0) continue;
      answers.back()["source"] = source_json(added.place.source);
      answers.back()["line"] = added.place.line - 1 + first_line_;
    } catch (const InputError& error) {
      answers.push_back({{"verified", false}, {"message", error.cause()}});
    }
  }
  return {{"breakpoints", std::move(answers)}};
}

Json DapSession::set_breakpoints(const Json& arguments) {
  const Json& source = arguments.at("source");
  std::string file = source.value("path", "");
  try {
    file = file_of(source).path;
  } catch (const InputError&) {
    // Ignored: editors send the breakpoints of every file that they know. Each is then refused by
    // itself.
  }
  const Json wanted = arguments.value("breakpoints", Json::array());
  return replace_breakpoints("file " + file, wanted, [&](const Json& one) {
    const std::uint64_t line = parse_count(json_line(one.at("line")), first_line_, INT_MAX - 1);
    return debugger().notation().line_breakpoint(file, static_cast<int>(line) + 1 - first_line_);
  });
}

Json DapSession::set_function_breakpoints(const Json& arguments) {
  return replace_breakpoints("functions", arguments.at("breakpoints"), [this](const Json& one) {
    return debugger().notation().breakpoint(one.at("name").get<std::string>());
  });
}

Json DapSession::set_data_breakpoints(const Json& arguments) {
  return replace_breakpoints("data", arguments.at("breakpoints"), [this](const Json& one) {
    const std::string access = one.value("accessType", "write");
    return debugger().notation().watch(one.at("dataId").get<std::string>(), access != "write",
                                       access != "read");
  });
}

/// A failure always stops, so there are no filters to choose from.
Json DapSession::set_exception_breakpoints(const Json& /*arguments*/) { return {}; }

}  // namespace earsim::debug
