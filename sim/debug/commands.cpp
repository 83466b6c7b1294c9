#include <fmt/core.h>

#include <algorithm>
#include <climits>

#include "isa/assembler/disassembler.hpp"
#include "isa/text/suggest.hpp"
#include "isa/text/text_file.hpp"
#include "isa/text/words.hpp"
#include "sim/debug/console.hpp"
#include "sim/debug/views.hpp"
#include "sim/report/text_table.hpp"

namespace earsim::debug {
namespace {

using Text = std::string_view;

constexpr int kListedAround = 5;
constexpr std::uint64_t kMostSteps = std::uint64_t{1} << 48;

std::string table_text(const Rows& rows, Text if_empty = "") {
  if (rows.empty()) return fmt::format("  {}\n", if_empty);
  TextTable table("ll");
  for (const Row& row : rows) table.add({row.name, row.value});
  return table.text();
}

std::string frame_text(const StackFrame& frame) {
  if (frame.place.line == 0) return frame.name;
  return fmt::format("{} at {}:{}", frame.name, frame.place.source, frame.place.line);
}

std::string position_text(Debugger& debugger, Text /*arguments*/ = {}) {
  const Snapshot& now = debugger.now();
  const Core core = stopped_core(debugger);
  const StackFrame top = call_stack(debugger, core).front();
  std::string text = stop_text(debugger);
  if (!text.empty()) text += '\n';
  text += fmt::format("{}, frame {}, cycle {}{}\n", frame_text(top), now.frame, now.cycle,
                      core == Core::kCfx && now.sequencer.asleep ? ", asleep" : "");
  if (top.place.line > 0) {
    return text +
           fmt::format("{:>6}  {}\n", top.place.line, debugger.sources().line_text(top.place));
  }
  if (core == Core::kHear) return text;
  return text + fmt::format("        {}\n",
                            disassemble_instruction(now.instruction_word, now.sequencer.pc));
}

/// Splits "WHAT if CONDITION".
std::pair<Text, Text> split_condition(Text text) {
  for (Text rest = text; !rest.empty();) {
    const Text word = take_word(rest);
    if (word != "if") continue;
    if (rest.empty()) refuse("'if' needs a condition");
    return {text.substr(0, word.data() - text.data()), rest};
  }
  return {text, ""};
}

std::string added_text(const Breakpoint& breakpoint) {
  return fmt::format("breakpoint {}: {}\n", breakpoint.id, breakpoint.description);
}

std::string break_command(Debugger& debugger, Text arguments) {
  const auto [what, condition] = split_condition(arguments);
  return added_text(debugger.add(debugger.notation().breakpoint(what), condition));
}

template <bool kReads, bool kWrites>
std::string watch_command(Debugger& debugger, Text arguments) {
  const auto [what, condition] = split_condition(arguments);
  return added_text(debugger.add(debugger.notation().watch(what, kReads, kWrites), condition));
}

std::string delete_command(Debugger& debugger, Text arguments) {
  if (!arguments.empty()) debugger.remove(static_cast<int>(parse_count(arguments, 1, INT_MAX)));
  while (arguments.empty() && !debugger.breakpoints().empty()) {
    debugger.remove(debugger.breakpoints().back().id);
  }
  return "";
}

std::string breakpoints_command(Debugger& debugger, Text /*arguments*/) {
  Rows rows;
  for (const Breakpoint& each : debugger.breakpoints()) {
    rows.push_back({std::to_string(each.id), each.description});
  }
  return table_text(rows, "no breakpoints");
}

template <void (Debugger::*kMove)()>
std::string move_command(Debugger& debugger, Text /*arguments*/) {
  (debugger.*kMove)();
  return position_text(debugger);
}

template <void (Debugger::*kMove)(Core, std::uint64_t)>
std::string counted_move_command(Debugger& debugger, Text arguments) {
  Text rest = arguments;
  const bool of_hear = take_word(rest) == "hear";
  const Text count = of_hear ? rest : arguments;
  (debugger.*kMove)(of_hear ? Core::kHear : Core::kCfx,
                    count.empty() ? 1 : parse_count(count, 1, kMostSteps));
  return position_text(debugger);
}

std::string print_command(Debugger& debugger, Text arguments) {
  const Location location = debugger.notation().location(arguments);
  if (location.words > 1) return table_text(memory_rows(debugger, location));
  return table_text({{std::string(take_word(arguments)), value_text(debugger, location)}});
}

template <Rows (*kRows)(const Debugger&)>
std::string rows_command(Debugger& debugger, Text /*arguments*/) {
  return table_text(kRows(debugger));
}

std::string fifo_command(Debugger& debugger, Text arguments) {
  if (arguments.empty()) return table_text(fifo_rows(debugger), "no FIFO is set up");
  const auto fifo = static_cast<int>(parse_count(arguments, 0, kFifoCount - 1));
  return table_text(fifo_word_rows(debugger, fifo), "empty");
}

std::string stack_command(Debugger& debugger, Text /*arguments*/) {
  Rows rows;
  for (const StackFrame& frame : call_stack(debugger, Core::kCfx)) {
    rows.push_back({fmt::format("#{}", rows.size()), frame_text(frame)});
  }
  return table_text(rows);
}

std::string list_command(Debugger& debugger, Text /*arguments*/) {
  const Place place = call_stack(debugger, stopped_core(debugger)).front().place;
  if (place.line == 0) refuse("this code has no source");
  const auto lines = split_lines(debugger.sources().file(place.source).text);
  const int last = std::min(place.line + kListedAround, static_cast<int>(lines.size()));
  std::string text;
  for (int line = std::max(place.line - kListedAround, 1); line <= last; ++line) {
    text += fmt::format("{}{:>5}  {}\n", line == place.line ? '>' : ' ', line, lines[line - 1]);
  }
  return text;
}

std::string help_command(Debugger& debugger, Text arguments);

struct Verb {
  Text name;
  Text abbreviation;
  Text arguments;
  Text help;
  bool only_looks;
  std::string (*action)(Debugger&, Text);
};

constexpr auto kVerbs = std::to_array<Verb>({
    {"break", "b", "WHERE [if TEST]", "Stop at FILE:LINE, a label, `frame N` or `chain [NAME]`",
     false, break_command},
    {"watch", "", "WHAT [if TEST]", "Stop after a write", false, watch_command<false, true>},
    {"rwatch", "", "WHAT [if TEST]", "Stop after a read", false, watch_command<true, false>},
    {"awatch", "", "WHAT [if TEST]", "Stop after either", false, watch_command<true, true>},
    {"delete", "d", "[N]", "Delete a breakpoint, or all", false, delete_command},
    {"breakpoints", "", "", "List them", true, breakpoints_command},
    {"continue", "c", "", "Run to the next breakpoint", false, move_command<&Debugger::resume>},
    {"step", "s", "[hear] [N]", "Run N instructions, or N steps of chains", false,
     counted_move_command<&Debugger::step>},
    {"next", "n", "", "Step over a call, a macro and any interrupt", false,
     move_command<&Debugger::step_over>},
    {"finish", "", "", "Run until this call or interrupt returns", false,
     move_command<&Debugger::step_out>},
    {"back", "", "[hear] [N]", "Undo N instructions, or N steps of chains", false,
     counted_move_command<&Debugger::step_back>},
    {"reverse", "rc", "", "Go back to the previous breakpoint", false,
     move_command<&Debugger::reverse>},
    {"restart", "", "", "Go back to reset", false, move_command<&Debugger::restart>},
    {"print", "p", "WHAT [COUNT] [qN]", "Show a register, label, label[I], x:ADDRESS or x:[r0]",
     true, print_command},
    {"registers", "r", "", "Show the CFX", true, rows_command<register_rows>},
    {"fifo", "", "[N]", "Show the FIFOs, or the words in one", true, fifo_command},
    {"hear", "", "", "Show HEAR's chains and step", true, rows_command<hear_state_rows>},
    {"devices", "", "", "Show the device registers", true, rows_command<device_rows>},
    {"stack", "bt", "", "Show the calls, interrupts and macros", true, stack_command},
    {"where", "", "", "Show the line, frame and cycle", true, position_text},
    {"list", "l", "", "Show the source around the line", true, list_command},
    {"help", "h", "", "Show this; `quit` or `q` leaves", true, help_command},
});

std::string help_command(Debugger& /*debugger*/, Text /*arguments*/) {
  TextTable table("lll");
  for (const Verb& verb : kVerbs) {
    table.add({fmt::format("{} {}", verb.name, verb.arguments), std::string(verb.abbreviation),
               std::string(verb.help)});
  }
  return table.text();
}

const Verb* find_verb(Text word) {
  const auto found = std::ranges::find_if(kVerbs, [word](const Verb& verb) {
    return !word.empty() && (verb.name == word || verb.abbreviation == word);
  });
  return found == kVerbs.end() ? nullptr : &*found;
}

}  // namespace

std::string execute_command(Debugger& debugger, std::string_view line) {
  const Text word = take_word(line);
  const Verb* verb = find_verb(word);
  if (verb == nullptr) {
    std::vector<std::string> known{"quit"};
    for (const Verb& each : kVerbs) known.emplace_back(each.name);
    const std::string hint = did_you_mean(word, known);
    refuse(fmt::format("'{}' is no command{}", word, hint.empty() ? "; try `help`" : hint));
  }
  if (verb->arguments.empty() && !line.empty()) {
    refuse(fmt::format("`{}` takes no arguments", verb->name));
  }
  return verb->action(debugger, line);
}

std::optional<std::string> execute_query(Debugger& debugger, std::string_view line) {
  Text rest = line;
  const Verb* verb = find_verb(take_word(rest));
  if (verb == nullptr || !verb->only_looks) return std::nullopt;
  return execute_command(debugger, line);
}

}  // namespace earsim::debug
