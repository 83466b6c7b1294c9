// One instruction, executed on what is known. The table's own semantics give the values, and its
// micro-ops tell which of them are certain.
#pragma once

#include <algorithm>
#include <memory>
#include <optional>
#include <set>
#include <utility>
#include <vector>

#include "models/cfx/program.hpp"
#include "sim/bound/knowledge.hpp"
#include "sim/bound/schedule_tracker.hpp"

namespace earsim::bound {

struct Cost {
  Cycles cycles = 0;
  Cycles without_conflicts = 0;  ///< if HEAR never held a bank that the CFX wants

  Cost operator+(const Cost& other) const {
    return {cycles + other.cycles, without_conflicts + other.without_conflicts};
  }
  Cost operator*(Cycles times) const { return {cycles * times, without_conflicts * times}; }
  void raise_to(const Cost& other) {
    cycles = std::max(cycles, other.cycles);
    without_conflicts = std::max(without_conflicts, other.without_conflicts);
  }
};

/// What the whole program may change. Private data that it leaves alone keeps its loaded value.
struct Writes {
  std::vector<bool> x = std::vector<bool>(kAddressLimit);
  std::vector<bool> y = std::vector<bool>(kAddressLimit);
  bool anywhere_in_x = false;
  bool anywhere_in_y = false;
  std::optional<Address> program_writer;  ///< an instruction that stores to program memory

  bool operator==(const Writes&) const = default;
};

struct Effect {
  Cost cost;  ///< without that of a branch
  bool is_legal = true;
  bool is_external = false;  ///< it waits for a device outside the chip
  cfx::Flow flow = cfx::Flow::kNext;
  bool may_flow = false;
  bool may_go_on = true;
  std::optional<std::int64_t> argument;  ///< a target, or a count of passes
  Address loop_end = 0;
};

class Stepper : private cfx::MemoryPort {
 public:
  Stepper(const ChipConfig& config, const Image& image);

  Effect step(Address address, Knowledge& knowledge);
  Address extent() const { return program_.extent(); }

  /// Of every instruction that has been stepped.
  Writes& writes() { return writes_; }
  /// The word that the image puts in private X or Y; and the same, unless writes() may change it.
  std::optional<Word24> loaded_at(Space space, std::int64_t address) const;
  std::optional<Word24> constant_at(Space space, std::int64_t address) const;

  /// Whether, with those writes, an access to shared RAM can lose cycles to HEAR.
  bool meets_conflicts() const;
  /// The instructions that find_rest() has cleared pay for no conflict from now on.
  void set_rest(std::vector<bool> at_rest) { at_rest_ = std::move(at_rest); }
  /// Null to stop.
  void follow_schedule(ScheduleTracker* tracker) { tracker_ = tracker; }
  /// Whether a schedule is followed, and the instruction has been seen to read HEAR_BUSY.
  bool polls_hear(Address address) const { return tracker_ != nullptr && polls_.contains(address); }

 private:
  std::int64_t load(Space space, std::int64_t address) override;
  void store(Space space, std::int64_t address, std::int64_t value) override;

  void follow(const std::vector<cfx::MicroOp>& micro_ops, Address address, Knowledge& knowledge,
              Effect& effect);
  Certainty access(const cfx::MicroOp& micro_op, Address instruction, Effect& effect);
  void read_flow(const std::vector<cfx::MicroOp>& micro_ops, const cfx::MicroOp& flow,
                 const Knowledge& knowledge, Effect& effect) const;
  Certainty word_read(Space space, Address instruction);
  void note_store(const cfx::MicroOp& store, Address instruction, bool located);
  Cost shared_cost(Address instruction) const;

  ChipConfig config_;
  cfx::Program program_;
  std::vector<std::vector<std::vector<cfx::MicroOp>>> micro_ops_;  ///< by address and part
  std::array<std::vector<std::optional<Word24>>, 2> loaded_;       ///< private X and Y
  Writes writes_;
  std::unique_ptr<cfx::Machine> machine_ = std::make_unique<cfx::Machine>();
  std::vector<bool> at_rest_;  ///< by address
  std::set<Address> polls_;
  ScheduleTracker* tracker_ = nullptr;
  Schedule* schedule_ = nullptr;  ///< of the instruction that is being stepped
  std::int64_t accessed_ = 0;     ///< by the part that ran last
  std::int64_t stored_ = 0;
  std::vector<Certainty> certainties_;  ///< of its micro-ops
};

}  // namespace earsim::bound
