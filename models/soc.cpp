#include "models/soc.hpp"

#include "models/cfx/processor.hpp"
#include "models/hear/accelerator.hpp"
#include "models/ioc/ioc.hpp"
#include "models/memory/shared_memory.hpp"
#include "models/system/bus.hpp"
#include "models/system/timer.hpp"

namespace earsim {

class Soc::Blocks : public Chip {
 public:
  Blocks(const ChipConfig& config, const Image& image, const RunSetup& setup)
      : context(config, setup),
        shared_("shared", config.memory.words.shared),
        hear_("hear", context, image, interrupts, fifos_),
        cfx_("cfx", context, image) {
    // In the order in which the bus looks for them: the busiest first.
    attach(fifos_, kFifoBase);
    attach(hear_, kHearBase);
    attach(interrupts, kIrqBase);
    attach(ioc_, kIocBase);
    attach(timer_, kTimerBase);
    attach(controls_, kControlBase);
    attach(shared_, kSharedBase, config.memory.words.shared);
    for (BusInitiator* port : {&cfx_.bus, &hear_.memory, &fifos_.memory}) {
      port->socket.bind(bus.add_initiator());
    }
  }

  std::optional<std::int64_t> peek(Space space, Address address) override {
    if (space == Space::kX && address >= kDeviceBase) return cfx_.peek_device(address, now());
    return cfx_.core().peek(space, address);
  }
  bool poke(Space space, Address address, std::int64_t value) override {
    return cfx_.core().poke(space, address, value);
  }
  cfx::RegisterFile& registers() override { return cfx_.core().registers(); }
  const cfx::Machine& machine() const override { return cfx_.core().machine(); }
  std::span<const Word24> shared_ram() const override { return cfx_.core().shared(); }
  const cfx::Sequencer& sequencer() const override { return cfx_.core().sequencer(); }
  FifoState fifo(int index) const override { return fifos_.state(index); }
  HearState hear() const override { return hear_.state(); }
  std::optional<Cycles> audio_start() const override { return ioc_.audio_start(); }
  std::span<const Cycles> cfx_cycles() const override { return cfx_.core().row_cycles(); }
  std::span<const Cycles> hear_cycles() const override { return hear_.row_cycles(); }
  std::vector<CfxCounts> counts_by_address() override { return cfx_.core().counts_by_address(); }
  void watch_instructions(bool watching) override { cfx_.core().watch_instructions(watching); }
  void stop() override {
    cfx_.core().stop();
    context.finish(now());
  }
  bool halted() const override { return cfx_.core().halted(); }
  const std::optional<Fault>& fault() const override { return context.fault; }

  Counters counters() override {
    Counters counters;
    cfx_.core().count(counters);
    hear_.count(counters);
    fifos_.count(counters.system);
    ioc_.count(counters.system);
    counters.system.cycles = now();
    return counters;
  }

  Context context;
  Bus bus{"bus"};  ///< before the blocks, which use it as their elaboration ends
  InterruptController interrupts{"interrupts", context};

 private:
  void attach(BusTarget& target, Address base, Address words = kDeviceWords) {
    bus.add_target(base, words).socket.bind(target.socket);
  }

  /// The CFX is ahead of the kernel while it runs, and behind it while it sleeps.
  Cycles now() const {
    return std::max(cfx_.core().cycle(), context.end.value_or(context.clock.cycle_after()));
  }

  bool cores_idle() const {
    if (!cfx_.core().idle() || !hear_.state().chains.empty()) return false;
    const AudioPort* port = context.setup.audio;
    return !timer_.will_wake_cfx() || port == nullptr || !port->expects_more();
  }

  SharedMemory shared_;
  Timer timer_{"timer", context, interrupts};
  ControlPort controls_{"controls", context, interrupts};
  FifoController fifos_{"fifos", context, interrupts};
  Accelerator hear_;
  cfx::Processor cfx_;
  Ioc ioc_{"ioc", context, interrupts, fifos_, controls_, [this] { return cores_idle(); }};
};

Soc::Soc(const sc_core::sc_module_name& name, const ChipConfig& config, const Image& image,
         const RunSetup& setup)
    : sc_module(name), blocks_(std::make_unique<Blocks>(config, image, setup)) {
  blocks_->bus.add_target(kExternalBase, kAddressLimit - kExternalBase).socket.bind(external);
  host.bind(blocks_->bus.add_initiator());

  using SC_CURRENT_USER_MODULE [[maybe_unused]] = Soc;  // for SystemC 2
  SC_METHOD(on_interrupt);
  sensitive << interrupt;
  SC_METHOD(on_finished);
  sensitive << finished();
  dont_initialize();
}

Soc::~Soc() = default;

Chip& Soc::chip() { return *blocks_; }

const sc_core::sc_event& Soc::finished() const { return blocks_->context.finished; }

void Soc::start_of_simulation() {
  for (Observer* observer : blocks_->context.setup.observers) observer->start(chip());
}

void Soc::on_interrupt() {
  if (interrupt.size() == 0 || !interrupt->read() || blocks_->context.end) return;
  blocks_->interrupts.raise(kIrqExternal, blocks_->context.clock.cycle_after());
  blocks_->context.disturbed.notify();
}

void Soc::on_finished() {
  for (Observer* observer : blocks_->context.setup.observers) observer->finish();
}

void run_chip(const ChipConfig& config, const Image& image, const RunSetup& setup) {
  // SystemC has no other switch for its banner.
  setenv("SYSTEMC_DISABLE_COPYRIGHT_MESSAGE", "1", 1);
  const Soc soc("soc", config, image, setup);
  sc_core::sc_start();
}

}  // namespace earsim
