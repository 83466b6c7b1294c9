// Hooks for profiles, traces, checks and debuggers. Observing changes no cycle and no result.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "isa/assembler/image.hpp"
#include "isa/cfx/primitives.hpp"
#include "isa/hear/chain.hpp"

namespace earsim {

class Chip;

/// A run of words in shared RAM that HEAR or the IOC reads or writes.
struct Extent {
  Address address = 0;
  Address words = 0;
  bool read = false;
  bool written = false;
};

struct FifoEvent {
  enum class Kind : std::uint8_t { kConfigure, kPut, kTake, kOverrun, kUnderrun };
  Kind kind = Kind::kConfigure;
  int fifo = 0;
  bool by_ioc = false;
  bool moves_data = false;  ///< false for PRODUCE and CONSUME, which touch no word
  Address address = 0;      ///< of the first word; the rest follow around the ring
  Address words = 0;        ///< put, taken, lost or missing
  Address level = 0;        ///< afterwards
};

/// What an instruction met as it ran: with the instruction itself, enough to follow it afterwards.
struct Footprint {
  std::uint16_t pc = 0;
  std::uint8_t saturations = 0;
  std::uint8_t overflows = 0;
  std::uint32_t lead = 0;  ///< it started this many cycles before the horizon of its trail
  Word24 cc = 0;           ///< set only if it reads cc
  std::array<Address, 2> addresses{};   ///< in X and Y; each is set only if it accesses that space
  std::array<Word24, 2> overwritten{};  ///< likewise, only if it writes there
};

/// Hooks are called in the order of their cycles. They must not throw.
class Observer {
 public:
  /// Groups of hooks. One that no observer asks for costs nothing.
  enum Interest : std::uint8_t {
    kMarks = 1,
    kActivity = 2,
    kCalls = 4,         ///< the translator leaves calls and returns to the interpreter
    kInstructions = 8,  ///< the interpreter runs everything
    kMisses = 16,
    /// A quicker kInstructions: what is translated comes by trail(), and only the rest by
    /// instruction(). There is no retired(), and accessed() may skip RAM.
    kTrail = 32,
  };

  virtual ~Observer() = default;
  virtual unsigned interests() const = 0;

  /// The chip is built and loaded, and stays until finish() returns.
  virtual void start(Chip&) {}
  virtual void finish() {}

  // kMarks: probes, decisions and ends of frames, just before their instruction.
  virtual bool wants(const Mark&) const { return true; }
  virtual void mark(const Mark&, Cycles) {}

  // kMisses: the overruns and underruns among the events that fifo() gets.
  virtual void miss(const FifoEvent&, Cycles) {}

  // kActivity
  virtual void raised(int /*line*/, Cycles) {}
  /// Before the entry's cycles, and before the program counter moves to the vector.
  virtual void interrupted(int /*line*/, Cycles) {}
  virtual void slept(Cycles) {}
  virtual void woke(Cycles) {}
  virtual void launched(Address /*chain*/, Cycles) {}
  /// `extents` are the step's operands as they lie in RAM; one that wraps around a FIFO makes two.
  virtual void step_began(Address /*step*/, const hear::Step&, std::span<const Extent> /*extents*/,
                          Cycles) {}
  virtual void step_ended(Address /*step*/, int /*saturations*/, Cycles) {}
  virtual void chain_ended(Address /*chain*/, Cycles) {}
  virtual void fifo(const FifoEvent&, Cycles) {}

  // kCalls: a call, a return, or a return from an interrupt, once its cycles have passed.
  virtual void called(cfx::Flow, Address /*from*/, Address /*to*/, Cycles) {}

  // kInstructions
  /// Before the instruction, and after its marks. An observer may block here, as a debugger does.
  virtual void instruction(Address, Cycles) {}
  /// An access of that instruction, once done; an unmapped one is a fault instead.
  virtual void accessed(Space, Address, bool /*write*/, std::int64_t /*value*/) {}
  /// After the instruction, unless it faulted. `taken`: it jumped, called, returned or broke.
  virtual void retired(Address, bool /*taken*/, Cycles) {}

  // kTrail
  /// False if only instruction() will do for this address. Asked again if the program changes.
  virtual bool can_trail(Address) const { return true; }
  /// Instructions that have just run, in order. None of them touched a device.
  virtual void trail(std::span<const Footprint>, Cycles /*horizon*/) {}
};

/// The observers of a run, sorted by what they asked for.
struct Observers {
  Observers() = default;
  explicit Observers(std::span<Observer* const> observers) {
    for (Observer* observer : observers) {
      const unsigned interests = observer->interests();
      if ((interests & Observer::kMarks) != 0) marks.push_back(observer);
      if ((interests & Observer::kActivity) != 0) activity.push_back(observer);
      if ((interests & Observer::kCalls) != 0) calls.push_back(observer);
      if ((interests & Observer::kInstructions) != 0) instructions.push_back(observer);
      if ((interests & (Observer::kInstructions | Observer::kTrail)) != 0)
        followers.push_back(observer);
      if ((interests & Observer::kMisses) != 0) misses.push_back(observer);
    }
  }

  std::vector<Observer*> marks;
  std::vector<Observer*> activity;
  std::vector<Observer*> calls;
  std::vector<Observer*> instructions;
  std::vector<Observer*> followers;  ///< of kInstructions or kTrail
  std::vector<Observer*> misses;
};

}  // namespace earsim
