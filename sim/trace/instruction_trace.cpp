// A line of text for each instruction, with what it changed, and for each event between them.
#include <fmt/core.h>

#include <map>
#include <string>
#include <utility>

#include "isa/assembler/disassembler.hpp"
#include "sim/profile/row_map.hpp"
#include "sim/trace/traces.hpp"

namespace earsim {
namespace {

std::string hex_of(std::int64_t value, int bits) {
  return fmt::format("{:0{}X}", value & ((std::int64_t{1} << bits) - 1), bits / 4);
}

class InstructionTrace : public Observer {
 public:
  explicit InstructionTrace(const TraceSetup& setup)
      : window_(setup.window), file_(setup.file), rows_(setup.image) {}

  unsigned interests() const override { return kActivity | kInstructions; }

  void start(Chip& chip) override {
    chip_ = &chip;
    window_.start(chip);
    write_line("cycle", "pc", "function", "instruction", " effects, in hexadecimal");
  }

  /// An instruction that faulted never retires.
  void finish() override {
    if (!shown_) return;
    if (chip_->fault()) effects_ += " fault: " + chip_->fault()->cause;
    write_instruction();
  }

  void instruction(Address address, Cycles cycle) override {
    shown_ = window_.holds(cycle);
    if (!shown_) return;
    address_ = address;
    word_ = static_cast<std::uint32_t>(chip_->peek(Space::kP, address).value_or(0));
    cycle_ = cycle;
    before_ = chip_->registers();
  }

  void accessed(Space space, Address address, bool write, std::int64_t value) override {
    if (!shown_) return;
    effects_ +=
        fmt::format(" {}:{:04X}{}{}", "xyp"[static_cast<int>(space)], address, write ? "<-" : "->",
                    hex_of(value, space == Space::kP ? 32 : kWordBits));
  }

  void retired(Address, bool, Cycles) override {
    if (!shown_) return;
    const cfx::RegisterFile& after = chip_->registers();
    for (int index = 0; index < cfx::kLatch; ++index) {
      if (after.get(index) == before_.get(index)) continue;
      const int bits = cfx::is_accumulator(index) ? kAccumulatorBits : kWordBits;
      effects_ += fmt::format(" {}={}", cfx::register_name(index), hex_of(after.get(index), bits));
    }
    write_instruction();
  }

  void raised(int line, Cycles cycle) override { note(interrupt_name(line) + " is raised", cycle); }
  void interrupted(int line, Cycles cycle) override {
    note("the CFX enters interrupt " + interrupt_name(line), cycle);
  }
  void step_began(Address step, const hear::Step&, std::span<const Extent>, Cycles cycle) override {
    note("HEAR begins " + rows_.name_at(Space::kX, step), cycle);
  }
  void step_ended(Address step, int, Cycles cycle) override {
    note("HEAR ends " + rows_.name_at(Space::kX, step), cycle);
  }

 private:
  void write_line(const std::string& cycle, const std::string& address, const std::string& function,
                  const std::string& instruction, const std::string& effects) {
    std::string line = fmt::format("{:>10}  {:4}  {:14}  {:44} {}", cycle, address, function,
                                   instruction, effects);
    line.erase(line.find_last_not_of(' ') + 1);
    file_.write(line + '\n');
  }

  void write_instruction() {
    const auto [text, is_new] = texts_.try_emplace({address_, word_});
    if (is_new) text->second = disassemble_instruction(word_, address_);
    write_line(std::to_string(cycle_), hex_of(address_, 16), rows_.name_at(Space::kP, address_),
               text->second, std::exchange(effects_, ""));
    file_.write(std::exchange(caused_, ""));
    shown_ = false;
  }

  void note(const std::string& text, Cycles cycle) {
    if (!window_.holds(cycle)) return;
    caused_ += fmt::format("{:>10}  -- {}\n", cycle, text);
    if (!shown_) file_.write(std::exchange(caused_, ""));
  }

  FrameWindow window_;
  TraceFile& file_;
  RowMap rows_;
  Chip* chip_ = nullptr;
  std::map<std::pair<Address, std::uint32_t>, std::string> texts_;

  // The instruction in progress.
  bool shown_ = false;
  Address address_ = 0;
  std::uint32_t word_ = 0;
  Cycles cycle_ = 0;
  cfx::RegisterFile before_;
  std::string effects_;
  std::string caused_;  ///< lines about events, which follow its own
};

}  // namespace

std::unique_ptr<Observer> make_instruction_trace(const TraceSetup& setup) {
  return std::make_unique<InstructionTrace>(setup);
}

}  // namespace earsim
