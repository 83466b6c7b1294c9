// A value change dump (IEEE 1364), which GTKWave opens.
#include <fmt/compile.h>

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "isa/registers.hpp"
#include "sim/config/chip_settings.hpp"
#include "sim/trace/traces.hpp"

namespace earsim {
namespace {

constexpr int kAddressBits = 16;
constexpr Address kPendingRegister = kIrqBase + kIrqPending;
constexpr std::uint64_t kPicosecondsASecond = 1'000'000'000'000;

class VcdTrace : public Observer {
 public:
  explicit VcdTrace(const TraceSetup& setup)
      : window_(setup.window),
        file_(setup.file),
        clock_hz_(chip_config(setup.design.settings).clock_hz) {
    for (int line = 0; line < kInterruptCount; ++line) {
      pending_[line] = declare("interrupts", "irq_" + interrupt_name(line), 1);
    }
    for (int fifo = 0; fifo < kFifoCount; ++fifo) {
      levels_[fifo] = declare("fifos", fmt::format("fifo{}_level", fifo), kAddressBits);
    }
  }

  unsigned interests() const override { return kMarks | kActivity | kCalls | kInstructions; }
  bool wants(const Mark& mark) const override { return mark.kind == Mark::Kind::kFrameDone; }

  void start(Chip& chip) override {
    chip_ = &chip;
    window_.start(chip);
    write_header();
    set(busy_, 1, 0);
  }

  void finish() override {
    const Cycles end = std::min(chip_->counters().system.cycles, window_.end());
    if (end >= window_.begin()) advance_to(end);
  }

  void instruction(Address address, Cycles cycle) override {
    set(pc_, address, cycle);
    if (!may_have_cleared_ || !window_.holds(cycle)) return;
    may_have_cleared_ = false;
    const std::int64_t pending = chip_->peek(Space::kX, kPendingRegister).value_or(0);
    for (int line = 0; line < kInterruptCount; ++line) {
      set(pending_[line], pending >> line & 1, cycle);
    }
  }

  void accessed(Space, Address address, bool write, std::int64_t) override {
    may_have_cleared_ |= write && address == kPendingRegister;
  }

  void mark(const Mark&, Cycles cycle) override { add(frames_done_, 1, cycle); }
  void raised(int line, Cycles cycle) override { set(pending_[line], 1, cycle); }
  void interrupted(int line, Cycles cycle) override {
    add(handlers_, 1, cycle);
    may_have_cleared_ = true;
    if (cycle < window_.begin()) set(pending_[line], 0, cycle);
  }
  void called(cfx::Flow flow, Address, Address, Cycles cycle) override {
    if (flow == cfx::Flow::kReturnFromInterrupt) add(handlers_, -1, cycle);
  }
  void slept(Cycles cycle) override {
    set(pc_, chip_->sequencer().pc, cycle);  // in case this comes during a FastForward
    set_asleep(true, cycle);
  }
  void woke(Cycles cycle) override { set_asleep(false, cycle); }
  void step_began(Address step, const hear::Step&, std::span<const Extent>, Cycles cycle) override {
    set(hear_busy_, 1, cycle);
    set(step_, step, cycle);
  }
  void chain_ended(Address, Cycles cycle) override {
    if (chip_->hear().chains.empty()) set(hear_busy_, 0, cycle);
  }
  void fifo(const FifoEvent& event, Cycles cycle) override {
    set(levels_[event.fifo], event.level, cycle);
  }

 private:
  struct Signal {
    std::string scope;
    std::string name;
    int bits = 1;
    std::int64_t value = 0;
  };

  std::size_t declare(const char* scope, std::string name, int bits) {
    signals_.push_back({scope, std::move(name), bits});
    return signals_.size() - 1;
  }

  /// There are fewer signals than printable characters.
  static char code_of(std::size_t signal) { return static_cast<char>('%' + signal); }

  void write_header() {
    file_.write("$version earsim " EARSIM_VERSION " $end\n$timescale 1 ps $end\n");
    file_.write("$scope module soc $end\n");
    std::string scope;
    for (std::size_t index = 0; index < signals_.size(); ++index) {
      const Signal& signal = signals_[index];
      if (signal.scope != scope) {
        file_.write(fmt::format("{}$scope module {} $end\n", scope.empty() ? "" : "$upscope $end\n",
                                signal.scope));
        scope = signal.scope;
      }
      file_.write(
          fmt::format("$var wire {} {} {} $end\n", signal.bits, code_of(index), signal.name));
    }
    file_.write("$upscope $end\n$upscope $end\n$enddefinitions $end\n");
  }

  /// A line with one number. There are two for each instruction, so it makes no string.
  template <typename Format, typename... Values>
  void write_short(const Format& format, Values... values) {
    std::array<char, 80> line;
    file_.write({line.data(), fmt::format_to(line.data(), format, values...)});
  }

  void write_value(std::size_t index) {
    const Signal& signal = signals_[index];
    if (signal.bits == 1) return write_short(FMT_COMPILE("{}{}\n"), signal.value, code_of(index));
    write_short(FMT_COMPILE("b{:b} {}\n"), signal.value, code_of(index));
  }

  void write_time(Cycles cycle) {
    written_cycle_ = cycle;
    write_short(FMT_COMPILE("#{}\n"), ticks_at(cycle, clock_hz_, kPicosecondsASecond));
  }

  void advance_to(Cycles cycle) {
    if (!begun_) {
      begun_ = true;
      write_time(window_.begin());
      file_.write("$dumpvars\n");
      for (std::size_t index = 0; index < signals_.size(); ++index) write_value(index);
      file_.write("$end\n");
    }
    // An event that falls within an instruction is heard of after that instruction's end.
    if (cycle > written_cycle_) write_time(cycle);
  }

  void set(std::size_t signal, std::int64_t value, Cycles cycle) {
    if (signals_[signal].value == value || cycle >= window_.end()) return;
    const bool shown = cycle >= window_.begin() || begun_;
    if (shown) advance_to(cycle);
    signals_[signal].value = value;
    if (shown) write_value(signal);
  }

  void add(std::size_t signal, int step, Cycles cycle) {
    set(signal, signals_[signal].value + step, cycle);
  }

  void set_asleep(bool asleep, Cycles cycle) {
    set(sleep_, asleep ? 1 : 0, cycle);
    set(busy_, asleep ? 0 : 1, cycle);
  }

  FrameWindow window_;
  TraceFile& file_;
  std::uint64_t clock_hz_;
  Chip* chip_ = nullptr;
  bool begun_ = false;
  /// No hook tells that a line is no longer pending, so the next instruction looks.
  bool may_have_cleared_ = true;
  Cycles written_cycle_ = 0;

  std::vector<Signal> signals_;
  std::size_t busy_ = declare("cfx", "cfx_busy", 1);
  std::size_t sleep_ = declare("cfx", "cfx_sleep", 1);
  std::size_t pc_ = declare("cfx", "pc", kAddressBits);
  std::size_t handlers_ = declare("cfx", "handler_depth", 8);
  std::size_t frames_done_ = declare("cfx", "frames_done", 32);
  std::size_t hear_busy_ = declare("hear", "hear_busy", 1);
  std::size_t step_ = declare("hear", "hear_step", kAddressBits);
  std::array<std::size_t, kInterruptCount> pending_{};
  std::array<std::size_t, kFifoCount> levels_{};
};

}  // namespace

std::unique_ptr<Observer> make_vcd_trace(const TraceSetup& setup) {
  return std::make_unique<VcdTrace>(setup);
}

}  // namespace earsim
