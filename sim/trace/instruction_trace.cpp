// A line of text for each instruction, with what it changed, and for each event between them.
#include <fmt/format.h>

#include <algorithm>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>

#include "isa/assembler/disassembler.hpp"
#include "sim/profile/row_map.hpp"
#include "sim/trace/traces.hpp"

namespace earsim {
namespace {

constexpr std::size_t kCycleColumns = 10;

/// Two's complement, with a digit for every four bits.
void append_hex(std::string& text, std::int64_t value, int bits) {
  for (int shift = bits - 4; shift >= 0; shift -= 4)
    text += "0123456789ABCDEF"[value >> shift & 15];
}

/// What stands between the cycle and the effects.
std::string middle_columns(std::string_view address, std::string_view function,
                           std::string_view instruction) {
  return fmt::format("  {:4}  {:14}  {:44} ", address, function, instruction);
}

class InstructionTrace : public Observer {
 public:
  explicit InstructionTrace(const TraceSetup& setup)
      : window_(setup.window), file_(setup.file), rows_(setup.image) {}

  unsigned interests() const override { return kActivity | kInstructions; }

  void start(Chip& chip) override {
    chip_ = &chip;
    window_.start(chip);
    effects_ = " effects, in hexadecimal";
    write_line("cycle", middle_columns("pc", "function", "instruction"));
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
    effects_ += {' ', "xyp"[static_cast<int>(space)], ':'};
    append_hex(effects_, address, 16);
    effects_ += write ? "<-" : "->";
    append_hex(effects_, value, space == Space::kP ? 32 : kWordBits);
  }

  void retired(Address, bool, Cycles) override {
    if (!shown_) return;
    const cfx::RegisterFile& after = chip_->registers();
    for (int index = 0; index < cfx::kLatch; ++index) {
      if (after.held[index] == before_.held[index]) continue;
      effects_.append(" ").append(cfx::register_name(index)).append("=");
      append_hex(effects_, after.get(index),
                 cfx::is_accumulator(index) ? kAccumulatorBits : kWordBits);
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
  void write_line(std::string_view cycle, std::string_view middle) {
    line_.assign(kCycleColumns - std::min(cycle.size(), kCycleColumns), ' ');
    line_.append(cycle).append(middle).append(effects_);
    line_.erase(line_.find_last_not_of(' ') + 1);
    file_.write(line_.append("\n").append(caused_));
    effects_.clear();
    caused_.clear();
  }

  void write_instruction() {
    std::string& middle = middles_[std::uint64_t{address_} << 32 | word_];
    if (middle.empty()) {
      middle = middle_columns(fmt::format("{:04X}", address_), rows_.name_at(Space::kP, address_),
                              disassemble_instruction(word_, address_));
    }
    write_line(fmt::format_int(cycle_).c_str(), middle);
    shown_ = false;
  }

  void note(const std::string& text, Cycles cycle) {
    if (!window_.holds(cycle)) return;
    caused_ += fmt::format("{:>{}}  -- {}\n", cycle, kCycleColumns, text);
    if (!shown_) file_.write(std::exchange(caused_, ""));
  }

  FrameWindow window_;
  TraceFile& file_;
  RowMap rows_;
  Chip* chip_ = nullptr;
  std::unordered_map<std::uint64_t, std::string> middles_;  ///< by address and word
  std::string line_;                                        ///< kept for its memory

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
