// The chip as tools see it, with no SystemC in sight. models/soc.hpp has it as a module.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "isa/cfx/register_file.hpp"
#include "models/cfx/sequencer.hpp"
#include "models/config.hpp"
#include "models/counters.hpp"
#include "models/fault.hpp"
#include "models/observer.hpp"

namespace earsim {

namespace cfx {
struct Machine;
}

enum class Engine : std::uint8_t { kInterpreter, kJit };

/// Whether this build has the translator.
bool jit_available();

/// The world beyond the converters. Its functions must not throw.
class AudioPort {
 public:
  virtual ~AudioPort() = default;
  /// Fills `words` with the next samples, channels interleaved, and returns how many samples of
  /// each channel there were. Fewer than asked for ends the recording.
  virtual std::size_t capture(std::span<Word24> words) = 0;
  /// The samples that the output plays while the next block is captured; zeros if it is off. It is
  /// called before each capture(), so output sample N is played as input sample N arrives.
  virtual void play(std::span<const Word24>) {}
  /// After the end of input: whether firmware has frames left to finish. A chip that sleeps until
  /// its timer's next tick cannot itself tell whether it has drained.
  virtual bool expects_more() const { return false; }
};

/// Something that the wearer does.
struct ControlEvent {
  enum class Kind : std::uint8_t { kVolume, kButton };
  std::uint64_t sample = 0;  ///< when, in samples of the audio
  Kind kind = Kind::kButton;
  Word24 volume_db = 0;
};

/// Seeded extra delays, each drawn evenly from 0 to its bound.
struct Jitter {
  std::uint64_t seed = 0;
  int hear_cycles = 0;       ///< added to each step
  int interrupt_cycles = 0;  ///< added to each entry of a vector
};

struct RunSetup {
  Engine engine = Engine::kInterpreter;
  AudioPort* audio = nullptr;
  std::uint32_t sample_rate = 16'000;
  int channels = 1;  ///< input N hears channel N % channels
  /// After the end of input the run stops once the chip is idle, or after this many cycles.
  Cycles drain_cycles = 1'000'000;
  std::vector<ControlEvent> controls;  ///< in the order of their times
  Jitter jitter;
  std::vector<Observer*> observers;
  /// How far ahead of SystemC's time the chip may call `audio`. A port that looks at the time, or
  /// notifies events, needs 0.
  Cycles audio_quantum = 0;
};

struct FifoState {
  Address start = kSharedBase;
  Address size = 0;
  Address oldest = 0;  ///< offset in the ring
  Address level = 0;
  Address threshold = 0;
  Word24 status = 0;
};

struct HearState {
  std::vector<Address> chains;  ///< launched and unfinished; the first is running
  Address step = 0;             ///< in progress, if any chain is
  Cycles step_end = 0;
};

/// A running or finished chip. All of it may be used from an observer's hooks.
class Chip {
 public:
  virtual ~Chip() = default;

  /// RAM, or a device register read with no side effect; nothing if there is neither.
  virtual std::optional<std::int64_t> peek(Space space, Address address) = 0;
  /// Writes RAM. False if there is none.
  virtual bool poke(Space space, Address address, std::int64_t value) = 0;
  virtual cfx::RegisterFile& registers() = 0;
  /// For tools that look too often for peek(): the CFX with its private RAM, and the shared RAM.
  virtual const cfx::Machine& machine() const = 0;
  virtual std::span<const Word24> shared_ram() const = 0;
  virtual const cfx::Sequencer& sequencer() const = 0;
  virtual FifoState fifo(int index) const = 0;
  virtual HearState hear() const = 0;

  /// The cycle in which the audio began; sample N has arrived (N + 1) sample periods later. It
  /// begins when firmware first writes IOC_ENABLE, or one second after reset.
  virtual std::optional<Cycles> audio_start() const = 0;

  /// Busy cycles since reset, by row. These are cheap, and the spans stay valid and up to date.
  virtual std::span<const Cycles> cfx_cycles() const = 0;
  virtual std::span<const Cycles> hear_cycles() const = 0;
  /// These take time in proportion to the size of the program.
  virtual Counters counters() = 0;
  /// By program address. An interrupt's entry counts at its vector.
  virtual std::vector<CfxCounts> counts_by_address() = 0;

  /// Turns the hooks of Observer::kInstructions off or on again, for all observers, from the next
  /// instruction on. Without them the chip runs at full speed. It does nothing in a run that has an
  /// observer of kTrail.
  virtual void watch_instructions(bool watching) = 0;

  /// Ends the run before the next instruction.
  virtual void stop() = 0;
  virtual bool halted() const = 0;
  virtual const std::optional<Fault>& fault() const = 0;
};

/// Builds the chip, loads the image, which must fit, and runs to the end. Observers take the
/// results in their finish(). SystemC elaborates once, so a process can call this only once.
void run_chip(const ChipConfig& config, const Image& image, const RunSetup& setup);

}  // namespace earsim
