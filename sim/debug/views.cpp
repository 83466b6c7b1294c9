#include "sim/debug/views.hpp"

#include <fmt/core.h>

#include <cmath>

#include "sim/report/text_table.hpp"

namespace earsim::debug {
namespace {

std::string number_text(std::int64_t value, int bits, std::optional<int> fraction_bits) {
  const std::uint64_t pattern = value & ((std::uint64_t{1} << bits) - 1);
  std::string text = fmt::format("0x{:0{}X}  {}", pattern, bits / 4, value);
  if (fraction_bits.value_or(0) == 0) return text;
  const int shift = fraction_bits.value_or(0);
  return fmt::format("{}  {:.8g} (Q{})", text, std::ldexp(static_cast<double>(value), -shift),
                     shift);
}

/// The labels that a pointer may mean: it does not say which memory it is for.
std::string pointed_labels(const SourceMap& sources, std::int64_t pointer) {
  std::string text;
  for (const Space space : {Space::kX, Space::kY}) {
    const auto address = static_cast<Address>(pointer);
    if (sources.owner(space, address) == nullptr) continue;
    text += fmt::format("  {}:{}", space == Space::kX ? 'x' : 'y',
                        sources.address_name(space, address));
  }
  return text;
}

std::string register_text(const Debugger& debugger, const Location& location) {
  const auto index = static_cast<int>(location.address);
  const std::int64_t value = debugger.now().registers.get(index);
  std::string text = number_text(value, cfx::is_accumulator(index) ? kAccumulatorBits : kWordBits,
                                 location.fraction_bits);
  if (index >= cfx::kR0 && index < cfx::kN0) text += pointed_labels(debugger.sources(), value);
  if (index == cfx::kFlags && (value & cfx::kSaturated) != 0) text += "  saturated";
  if (index == cfx::kFlags && (value & cfx::kOverflowed) != 0) text += "  overflowed";
  return text;
}

void add_frames(std::vector<StackFrame>& stack, const std::string& name,
                const std::vector<Place>& levels) {
  if (levels.empty()) stack.push_back({name});
  for (std::size_t level = levels.size(); level-- > 0;) {
    stack.push_back({level == 0 ? name : "macro in " + name, levels[level]});
  }
}

void add_step_rows(const Debugger& debugger, Rows& rows) {
  const Snapshot& now = debugger.now();
  std::vector<Word24> words;
  words.reserve(hear::kMaxStepWords);
  for (Address index = 0; index < hear::kMaxStepWords; ++index) {
    words.push_back(now.word(Space::kX, now.step + index).value_or(0));
  }
  const hear::Step step = hear::decode(words);  // From RAM, since firmware may patch a chain.
  if (step.kind != hear::Step::Kind::kFunction) return;
  rows.push_back({"step", std::string(step.function->name)});
  rows.push_back({"ends in cycle", std::to_string(now.step_end)});
  for (const hear::Parameter& parameter : step.function->parameters) {
    const std::int32_t value = step.fields[parameter.field];
    std::string text = std::to_string(value);
    if (parameter.kind == hear::Parameter::Kind::kAddress) {
      if (value == parameter.fallback) continue;
      const auto address = static_cast<Address>(value);
      const Address view = (address - kFifoViewBase) / kFifoViewWords;
      text = address < kFifoViewBase
                 ? debugger.sources().address_name(Space::kX, address)
                 : fmt::format("fifo_{}_view({})+{}", view % 2 == 0 ? "read" : "write", view / 2,
                               address % kFifoViewWords);
    }
    rows.push_back({std::string(parameter.name), text});
  }
}

std::string access_text(const Debugger& debugger, const Access& access) {
  const SourceMap& sources = debugger.sources();
  std::string who = "the IOC";
  if (access.by != Access::By::kIoc) {
    const Space space = access.by == Access::By::kCfx ? Space::kP : Space::kX;
    const std::vector<Place> levels = sources.places(space, access.from);
    who = fmt::format("{} at {}", space == Space::kP ? "the CFX" : "HEAR",
                      levels.empty() ? sources.address_name(space, access.from)
                                     : Place{levels.back().source, levels.back().line}.text());
  }
  Location word{.space = access.space, .address = access.address};
  const Symbol* label = sources.owner(access.space, access.address);
  if (label != nullptr) word.fraction_bits = label->fraction_bits;
  return fmt::format("{} {} {} = {}", who, access.write ? "wrote" : "read",
                     sources.address_name(access.space, access.address),
                     value_text(debugger, word));
}

}  // namespace

std::string value_text(const Debugger& debugger, const Location& location, Address index) {
  const Snapshot& now = debugger.now();
  if (location.kind == Location::Kind::kFrame) return std::to_string(now.frame);
  if (location.kind == Location::Kind::kCycle) return std::to_string(now.cycle);
  if (location.kind == Location::Kind::kRegister) return register_text(debugger, location);
  const std::optional<Word24> word = now.word(location.space, location.address + index);
  return word ? number_text(*word, kWordBits, location.fraction_bits) : "no memory";
}

Rows register_rows(const Debugger& debugger) {
  const cfx::Sequencer& sequencer = debugger.now().sequencer;
  const SourceMap& sources = debugger.sources();
  Rows rows{{"pc", fmt::format("0x{:04X}  {}", sequencer.pc,
                               sources.address_name(Space::kP, sequencer.pc))}};
  for (int index = 0; index < cfx::kLatch; ++index) {
    const std::string name(cfx::register_name(index));
    rows.push_back({name, value_text(debugger, debugger.notation().location(name))});
  }
  rows.push_back({"state", fmt::format("{}, interrupts {}", sequencer.asleep ? "asleep" : "awake",
                                       sequencer.interrupts_enabled ? "on" : "off")});
  if (sequencer.loop.range != cfx::kNoLoop) {
    const Address start = cfx::loop_start(sequencer.loop.range);
    rows.push_back(
        {"loop", fmt::format("from {}, passes left: {}", sources.address_name(Space::kP, start),
                             sequencer.loop.passes)});
  }
  rows.push_back({"$frame", std::to_string(debugger.now().frame)});
  rows.push_back({"$cycle", std::to_string(debugger.now().cycle)});
  return rows;
}

Rows memory_rows(const Debugger& debugger, const Location& location) {
  Rows rows;
  for (Address index = 0; index < location.words; ++index) {
    rows.push_back({debugger.sources().address_name(location.space, location.address + index),
                    value_text(debugger, location, index)});
  }
  return rows;
}

Rows fifo_rows(const Debugger& debugger) {
  Rows rows;
  for (int index = 0; index < kFifoCount; ++index) {
    const FifoState& fifo = debugger.now().fifos[index];
    if (fifo.size == 0) continue;
    const SourceMap& sources = debugger.sources();
    rows.push_back({fmt::format("FIFO{}", index),
                    fmt::format("{} of {}, threshold {}, oldest at {}{}{}", fifo.level,
                                counted(fifo.size, "word"), fifo.threshold,
                                sources.address_name(Space::kX, fifo.start + fifo.oldest),
                                (fifo.status & kFifoOverrunBit) != 0 ? ", overran" : "",
                                (fifo.status & kFifoUnderrunBit) != 0 ? ", ran empty" : "")});
  }
  return rows;
}

Rows fifo_word_rows(const Debugger& debugger, int fifo) {
  const FifoState& ring = debugger.now().fifos.at(fifo);
  Location words{.address = ring.start, .fraction_bits = kFractionBits};
  const Symbol* label = debugger.sources().owner(Space::kX, ring.start);
  if (label != nullptr && label->fraction_bits) words.fraction_bits = label->fraction_bits;
  Rows rows;
  for (Address index = 0; index < ring.level; ++index) {
    rows.push_back({fmt::format("[{}]", index),
                    value_text(debugger, words, (ring.oldest + index) % ring.size)});
  }
  return rows;
}

Rows hear_state_rows(const Debugger& debugger) {
  const Snapshot& now = debugger.now();
  if (now.chain_count == 0) return {{"state", "idle"}};
  Rows rows;
  for (std::size_t index = 0; index < now.chain_count; ++index) {
    rows.push_back({index == 0 ? "chain" : fmt::format("queued {}", index),
                    debugger.sources().address_name(Space::kX, now.chains[index])});
  }
  add_step_rows(debugger, rows);
  return rows;
}

Rows device_rows(const Debugger& debugger) {
  Rows rows;
  for (const DeviceRegister& device : device_registers()) {
    if (device.access == DeviceRegister::Access::kWrite) continue;
    rows.push_back({device.name, value_text(debugger, {.address = device.address})});
  }
  return rows;
}

std::vector<StackFrame> call_stack(const Debugger& debugger, Core core) {
  const Snapshot& now = debugger.now();
  const SourceMap& sources = debugger.sources();
  std::vector<StackFrame> stack;
  if (core == Core::kHear) {
    if (now.chain_count == 0) return stack;
    add_frames(stack, "chain " + sources.address_name(Space::kX, now.chains[0]),
               sources.places(Space::kX, now.step));
    return stack;
  }
  add_frames(stack, sources.address_name(Space::kP, now.sequencer.pc), debugger.statement());
  for (std::uint32_t depth = now.sequencer.call_depth; depth > 0; --depth) {
    const cfx::CallFrame& call = now.sequencer.calls[depth];
    const bool interrupted = call.kind == cfx::CallFrame::kInterrupt;
    const Address address = call.return_address - (interrupted ? 0 : 1);
    add_frames(stack,
               sources.address_name(Space::kP, address) + (interrupted ? " (interrupted)" : ""),
               sources.places(Space::kP, address));
  }
  return stack;
}

Core stopped_core(const Debugger& debugger) {
  const Snapshot& now = debugger.now();
  const bool by_hear =
      now.access ? now.access->by == Access::By::kHear : now.kind == Moment::kHearStep;
  return by_hear && now.chain_count > 0 ? Core::kHear : Core::kCfx;
}

std::string stop_text(const Debugger& debugger) {
  if (const Breakpoint* breakpoint = debugger.hit()) {
    const std::optional<Access>& access = debugger.now().access;
    return fmt::format("breakpoint {}, {}", breakpoint->id,
                       access ? access_text(debugger, *access) : breakpoint->description);
  }
  switch (debugger.stop()) {
    case Stop::kStart:
      return "at reset";
    case Stop::kPause:
      return "paused";
    case Stop::kEnd:
      return debugger.failure().empty() ? "the run has ended" : "failed: " + debugger.failure();
    default:
      return "";
  }
}

}  // namespace earsim::debug
