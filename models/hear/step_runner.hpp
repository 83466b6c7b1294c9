// One step of a chain at a time, on shared RAM. It needs no SystemC kernel.
#pragma once

#include <array>
#include <memory>
#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

#include "isa/hear/chain.hpp"
#include "models/chip.hpp"

namespace earsim {

/// Of one run of a legal function step, without stalls or saturations.
HearCounts step_counts(const hear::Step& step, const ChipConfig& config);

/// A step made ready to run. It is kept for as long as the step's words stay the same.
struct PlannedStep {
  std::array<Word24, hear::kMaxStepWords> words{};
  hear::Step step;
  hear::Operands operands;
  HearCounts counts;  ///< of one run, without stalls or saturations
  int row = 0;
  std::uint64_t runs = 0;

  // Where the operands are. That is settled once, unless one of them follows a FIFO.
  bool settled = false;
  hear::Buffers buffers;
  std::vector<Extent> extents;
  std::vector<const Word24*> results;  ///< for each extent; null unless it is written
  std::uint64_t banks = 0;
  std::array<std::vector<Word24>, hear::kAddressFields> inputs;  ///< copies of those that wrap
  std::array<std::vector<Word24>, hear::kAddressFields> outputs;
};

class StepRunner {
 public:
  StepRunner(const ChipConfig& config, const Image& image, std::span<Word24> shared,
             std::span<const FifoState, kFifoCount> fifos);

  /// Decodes the step at `address`. For a function, also reads its inputs and computes its outputs.
  /// False if the step cannot run, which fault() explains.
  bool begin(Address address);
  /// Writes the outputs, and counts the step.
  void commit();

  // Of the step that began last.
  const PlannedStep& plan() const { return *plan_; }
  int saturations() const { return saturations_; }
  /// Without its cycle.
  const Fault& fault() const { return fault_; }

  /// By row, as if no step had ever stalled.
  std::vector<HearCounts> counts() const;

 private:
  bool is_current(const PlannedStep* plan, Address address) const;
  void make_plan(Address address);
  bool place_operands(Address address);
  /// Adds the operand's extents; false if it does not lie in shared RAM or within a FIFO's ring.
  bool locate(const hear::Operand& operand);
  void bind(const hear::Operand& operand, std::span<const Extent> extents);
  bool fail(Fault::Kind kind, std::string cause, Address address);
  Word24* at(Address address) const { return shared_.data() + (address - kSharedBase); }

  ChipConfig config_;
  std::span<Word24> shared_;
  std::span<const FifoState, kFifoCount> fifos_;
  std::unordered_map<Address, int> rows_;
  std::vector<std::unique_ptr<PlannedStep>> plans_;  ///< by offset in shared RAM
  std::vector<HearCounts> counts_;                   ///< all but the runs that plans still hold

  PlannedStep* plan_ = nullptr;
  int saturations_ = 0;
  Fault fault_;
};

}  // namespace earsim
