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

/// What follows from a step's own words.
struct PlannedStep {
  std::array<Word24, hear::kMaxStepWords> words{};
  hear::Step step;
  hear::Operands operands;
  HearCounts counts;  ///< of one run, without stalls or saturations
  int row = 0;
};

class StepRunner {
 public:
  StepRunner(const ChipConfig& config, const Image& image, std::span<Word24> shared,
             std::span<const FifoState, kFifoCount> fifos);

  /// Decodes the step at `address`. For a function, also reads its inputs and computes its outputs.
  /// Returns the fault, without its cycle, if the step cannot run.
  std::optional<Fault> begin(Address address);
  /// Writes the outputs.
  void commit();

  // Of the step that began last.
  const PlannedStep& plan() const { return *plan_; }
  std::span<const Extent> extents() const { return std::span(extents_).first(extent_count_); }
  std::uint64_t banks() const;
  int saturations() const { return saturations_; }

 private:
  const PlannedStep& plan_step(Address address);
  /// Adds the operand's extents; false if it does not lie in shared RAM or within a FIFO's ring.
  bool locate(const hear::Operand& operand);
  void bind(const hear::Operand& operand, std::size_t first_extent, hear::Buffers& buffers);
  Word24* at(Address address) const { return shared_.data() + (address - kSharedBase); }

  ChipConfig config_;
  std::span<Word24> shared_;
  std::span<const FifoState, kFifoCount> fifos_;
  std::unordered_map<Address, int> rows_;
  int other_row_ = 0;
  std::vector<std::unique_ptr<PlannedStep>> plans_;  ///< by offset in shared RAM

  const PlannedStep* plan_ = nullptr;
  std::array<Extent, 2 * hear::kAddressFields> extents_;
  std::array<const Word24*, 2 * hear::kAddressFields> results_{};  ///< for each written extent
  std::size_t extent_count_ = 0;
  std::array<std::vector<Word24>, hear::kAddressFields> inputs_;  ///< copies of those that wrap
  std::array<std::vector<Word24>, hear::kAddressFields> outputs_;
  int saturations_ = 0;
};

}  // namespace earsim
