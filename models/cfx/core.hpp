// The CFX: a plain state machine that needs no SystemC kernel.
#pragma once

#include <exception>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "models/cfx/translator.hpp"
#include "models/chip.hpp"

namespace earsim::cfx {

/// X addresses from kDeviceBase on.
class DeviceBus {
 public:
  struct Reply {
    enum class Status : std::uint8_t { kDone, kUnmapped, kRefused };
    Status status = Status::kUnmapped;
    Cycles stall = 0;  ///< beyond the usual wait for a device
    Cycles limit = 0;  ///< how far the core may now run: the access may have scheduled something
    std::string_view reason;  ///< of a refusal
  };

  virtual ~DeviceBus() = default;
  virtual Reply access(Address address, bool write, Word24& word, Cycles cycle) = 0;
};

/// What a core is wired to. It outlives the core.
struct Surroundings {
  std::span<Word24> shared;
  Banks& banks;
  InterruptLines& lines;
  SleepMeter& sleep;
  const Observers& observers;
  DeviceBus* devices = nullptr;  ///< may be null
};

class Core : private MemoryPort {
 public:
  /// Loads the image's program and private data. The image outlives the core.
  Core(const ChipConfig& config, const Image& image, const Surroundings& surroundings,
       Engine engine, const Jitter& jitter = {});

  /// Executes every instruction that starts before `limit`, unless it sleeps or ends first. Nothing
  /// outside may change before that cycle, except through the core's own accesses.
  void run(Cycles limit);
  /// Lets the time up to `cycle` pass, if the core is asleep.
  void sleep_until(Cycles cycle);
  /// Ends the run before the next instruction.
  void stop();
  /// See Chip::watch_instructions().
  void watch_instructions(bool watching);

  Cycles cycle() const { return cycle_; }
  /// Asleep, with nothing to wake it.
  bool idle() const { return state_->sequencer.asleep && surroundings_.lines.active() == 0; }
  bool stopped() const { return stopped_; }
  bool halted() const { return halted_; }
  const std::optional<Fault>& fault() const { return fault_; }

  RegisterFile& registers() { return state_->machine.registers; }
  const Machine& machine() const { return state_->machine; }
  std::span<const Word24> shared() const { return surroundings_.shared; }
  const Sequencer& sequencer() const { return state_->sequencer; }
  /// RAM of any kind.
  std::optional<std::int64_t> peek(Space space, Address address);
  bool poke(Space space, Address address, std::int64_t value);

  std::span<const Cycles> row_cycles() const { return row_cycles_; }
  std::vector<CfxCounts> counts_by_address();
  /// Fills in the CFX's rows and its part of the system's counts.
  void count(Counters& counters);
  /// How many of the cycles so far ran as translated code.
  Cycles translated_cycles() const { return translated_cycles_; }

 private:
  struct ProgramWrite {
    Address address;
    InstructionWord word;
  };

  // core.cpp
  void arm_marks(const Image& image);
  bool attend();
  void interpret();
  void step();
  void step_with_care();
  bool execute(Machine& machine, Site& site);
  void go_on(Address next);
  void spend(Site& site, Cycles cycles);
  void raise_fault(Fault::Kind kind, std::string cause);
  void raise_illegal();
  void write_program(const ProgramWrite& write);

  // core_translated.cpp
  void make_translation();
  void drop_translation();
  Budget grant_budget();
  void settle_budget(Budget left);
  bool is_undisturbed() const;
  void run_translated();
  static Budget step_for_translation(void* self, Budget left) noexcept;

  // core_flow.cpp
  void enter_interrupt();
  void follow(Site& site);
  bool push_call(CallFrame::Kind kind, Address return_address);
  bool pop_call(CallFrame::Kind kind);
  void push_loop(const Loop& loop);
  void pop_loop();
  void close_loops();

  // core_memory.cpp
  std::int64_t load(Space space, std::int64_t address) override;
  void store(Space space, std::int64_t address, std::int64_t value) override;
  std::int64_t access(Space space, std::int64_t address, bool write, std::int64_t value);
  void pay_for_shared(Address address);
  void access_program(Address address, bool write, std::int64_t& value);
  void access_device(Address address, bool write, std::int64_t& value);
  void raise_refusal(const DeviceBus::Reply& reply, Address address, bool write);
  void raise_unmapped(Space space, std::int64_t address, bool write);
  Word24* ram_word(Space space, std::int64_t address);

  ChipConfig config_;
  Surroundings surroundings_;
  std::unique_ptr<CoreState> state_ = std::make_unique<CoreState>();
  Program program_;
  std::vector<Cycles> row_cycles_;
  std::multimap<Address, std::pair<const Mark*, Observer*>> marks_;
  ProgramWrite program_write_{};  ///< it lands between instructions
  Delay interrupt_jitter_;

  Engine engine_;
  bool watched_ = false;      ///< an observer wants every instruction
  Address plain_extent_ = 0;  ///< sites from here on need care
  bool translates_ = false;
  std::unique_ptr<Trail> trail_;  ///< if translated code is watched
  std::unique_ptr<Translation> translation_;
  std::unique_ptr<Translation> dropped_;  ///< its code may have called the step that dropped it
  std::exception_ptr thrown_;             ///< by such a step
  Cycles horizon_ = 0;                    ///< at which translated code's budget runs out
  Cycles translate_at_ = 0;  ///< the busy cycle from which a missing translation is made
  Cycles translated_cycles_ = 0;

  Cycles cycle_ = 0;
  Cycles limit_ = 0;
  Cycles pause_ = 0;  ///< where interpret() returns; 0 once an interrupt may have become due
  Cycles instruction_start_ = 0;
  std::uint64_t interrupts_ = 0;
  bool stopped_ = false;
  bool halted_ = false;
  std::optional<Fault> fault_;
};

}  // namespace earsim::cfx
