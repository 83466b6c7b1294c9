// The requests that look at the stopped chip.
#include <algorithm>
#include <array>
#include <filesystem>
#include <nlohmann/json.hpp>

#include "sim/debug/console.hpp"
#include "sim/debug/dap_session.hpp"
#include "sim/debug/views.hpp"
#include "sim/host/input_file.hpp"
#include "sim/report/text_table.hpp"

namespace earsim::debug {
namespace {

/// The values of variablesReference. The scopes come first, in the order of kScopeNames.
enum Reference : std::uint8_t {
  kRegistersScope = 1,
  kMemoryScope,
  kFifosScope,
  kHearScope,
  kDevicesScope,
  kFirstFifo,
  kFirstArray = kFirstFifo + kFifoCount,
};
constexpr std::array kScopeNames = {"Registers", "Memory", "FIFOs", "HEAR", "Devices"};

/// More than a stack can have: 200 macros in each call.
constexpr int kFrameIdsPerThread = 1'000'000;

Json variable_json(const Row& row, std::size_t reference = 0) {
  return {{"name", row.name}, {"value", row.value}, {"variablesReference", reference}};
}

std::size_t count_at(const Json& arguments, const char* key) {
  return parse_count(json_line(arguments.value(key, Json(0))), 0, INT32_MAX);
}

/// The items that a request asks for, by the keys of its first and its count. 0 is all the rest.
Json page_of(const Json& all, const Json& arguments, const char* first_key, const char* count_key) {
  const std::size_t count = count_at(arguments, count_key);
  Json page = Json::array();
  for (std::size_t index = count_at(arguments, first_key);
       index < all.size() && (count == 0 || page.size() < count); ++index) {
    page.push_back(all[index]);
  }
  return page;
}

}  // namespace

Json DapSession::source_json(const std::string& name) {
  const SourceMap& sources = debugger().sources();
  const SourceFile& file = sources.file(name);
  Json source{{"name", std::filesystem::path(file.path).filename().string()}, {"path", file.path}};
  // The editor cannot open a built-in file, so it asks for the text by number.
  if (is_built_in(file.path)) source["sourceReference"] = &file - sources.files().data() + 1;
  return source;
}

const SourceFile& DapSession::file_of(const Json& source) {
  const SourceMap& sources = debugger().sources();
  const std::size_t reference = count_at(source, "sourceReference");
  if (reference == 0) return sources.file(source.value("path", ""));
  if (reference > sources.files().size()) refuse("there is no such source");
  return sources.files()[reference - 1];
}

Json DapSession::source(const Json& arguments) {
  const bool by_number = count_at(arguments, "sourceReference") > 0;
  return {{"content", file_of(by_number ? arguments : arguments.at("source")).text}};
}

Json DapSession::threads(const Json& /*arguments*/) {
  return {{"threads", Json::array({{{"id", thread_id(Core::kCfx)}, {"name", "CFX"}},
                                   {{"id", thread_id(Core::kHear)}, {"name", "HEAR"}}})}};
}

Json DapSession::stack_trace(const Json& arguments) {
  const Core core = thread_core(arguments);
  Json frames = Json::array();
  for (const StackFrame& frame : call_stack(debugger(), core)) {
    const std::size_t id = thread_id(core) * kFrameIdsPerThread + frames.size();
    frames.push_back({{"id", id}, {"name", frame.name}, {"line", 0}, {"column", 0}});
    if (frame.place.line == 0) continue;
    Json& added = frames.back();
    added["source"] = source_json(frame.place.source);
    added["line"] = frame.place.line - 1 + first_line_;
    added["column"] = std::max(frame.place.column, 1) - 1 + first_column_;
  }
  return {{"stackFrames", page_of(frames, arguments, "startFrame", "levels")},
          {"totalFrames", frames.size()}};
}

/// The same for every frame: the chip saves no registers on its stack.
Json DapSession::scopes(const Json& /*arguments*/) {
  Json all = Json::array();
  for (const char* name : kScopeNames) {
    all.push_back({{"name", name}, {"variablesReference", all.size() + 1}, {"expensive", false}});
  }
  all.front()["presentationHint"] = "registers";
  return {{"scopes", std::move(all)}};
}

Json DapSession::memory_variable(const std::string& name, const Location& location) {
  if (location.words == 1) return variable_json({name, value_text(debugger(), location)});
  arrays_.push_back(location);
  Json variable =
      variable_json({name, counted(location.words, "word")}, kFirstArray + arrays_.size() - 1);
  variable["indexedVariables"] = location.words;
  return variable;
}

Json DapSession::variables(const Json& arguments) {
  const Debugger& stopped = debugger();
  const std::size_t reference = count_at(arguments, "variablesReference");
  if (reference == 0 || reference >= kFirstArray + arrays_.size()) {
    refuse("there is no such variable, or the chip has run since");
  }
  Json all = Json::array();
  Rows rows;
  if (reference == kRegistersScope) {
    rows = register_rows(stopped);
  } else if (reference == kMemoryScope) {
    for (const Symbol& label : stopped.image().symbols) {
      if (label.space == Space::kP || label.words == 0) continue;
      all.push_back(memory_variable(label.name, label_location(label)));
    }
  } else if (reference == kFifosScope) {
    for (const Row& row : fifo_rows(stopped)) {
      all.push_back(variable_json(row, kFirstFifo + (row.name.back() - '0')));
    }
  } else if (reference == kHearScope) {
    rows = hear_state_rows(stopped);
  } else if (reference == kDevicesScope) {
    rows = device_rows(stopped);
  } else if (reference < kFirstArray) {
    rows = fifo_word_rows(stopped, static_cast<int>(reference - kFirstFifo));
  } else {
    rows = memory_rows(stopped, arrays_[reference - kFirstArray]);
  }
  for (const Row& row : rows) all.push_back(variable_json(row));
  const char* other_kind = reference >= kFirstArray ? "named" : "indexed";
  if (arguments.value("filter", "") == other_kind) all.clear();
  return {{"variables", page_of(all, arguments, "start", "count")}};
}

Json DapSession::data_breakpoint_info(const Json& arguments) {
  // A word's variable is named as an expression for it. HEAR's parameters only look like labels.
  const auto name = arguments.at("name").get<std::string>();
  const Notation notation = debugger().notation();
  try {
    if (count_at(arguments, "variablesReference") == kHearScope) refuse("this is no label");
    notation.watch(name, true, true);
  } catch (const InputError& error) {
    return {{"dataId", nullptr}, {"description", error.cause()}};
  }
  return {{"dataId", name},
          {"description", name},
          {"accessTypes", Json::array({"read", "write", "readWrite"})},
          {"canPersist", true}};
}

Json DapSession::evaluate(const Json& arguments) {
  const auto expression = arguments.at("expression").get<std::string>();
  if (arguments.value("context", "") == "repl") {
    if (const auto text = execute_query(debugger(), expression)) {
      return {{"result", *text}, {"variablesReference", 0}};
    }
  }
  Json result = memory_variable(expression, debugger().notation().location(expression));
  result["result"] = Json(result["value"]);
  result.erase("name");
  result.erase("value");
  return result;
}

}  // namespace earsim::debug
