// What the models count, from reset. Profiles and power are computed from these.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "isa/assembler/image.hpp"

namespace earsim {

/// Every struct of counts here is nothing but 64-bit counts, so they add and subtract as arrays.
struct CfxCounts {
  Cycles cycles = 0;  ///< instructions plus all stalls
  std::uint64_t instructions = 0;
  Cycles branch_stalls = 0;
  Cycles interrupt_stalls = 0;
  Cycles wait_stalls = 0;
  Cycles conflict_stalls = 0;
  Cycles multiplier_stalls = 0;
  std::uint64_t multiplies = 0;
  std::uint64_t alu_operations = 0;
  std::uint64_t address_updates = 0;
  std::uint64_t x_accesses = 0;  ///< of private X RAM
  std::uint64_t y_accesses = 0;
  std::uint64_t shared_accesses = 0;
  std::uint64_t program_accesses = 0;  ///< as data; every instruction is a fetch besides
  std::uint64_t device_accesses = 0;
};

/// A step counts when it ends.
struct HearCounts {
  Cycles cycles = 0;      ///< of the CFX's clock, stalls included
  Cycles own_cycles = 0;  ///< of HEAR's clock, without stalls
  Cycles stalls = 0;      ///< lost to the CFX, and to jitter
  std::uint64_t steps = 0;
  std::uint64_t multiplies = 0;
  std::uint64_t adds = 0;
  std::uint64_t shared_accesses = 0;  ///< the step's own words included
  std::uint64_t saturations = 0;
};

struct SystemCounts {
  Cycles cycles = 0;          ///< elapsed
  Cycles overlap_cycles = 0;  ///< in which both cores were busy
  std::uint64_t interrupts = 0;
  std::uint64_t saturations = 0;  ///< on the CFX, as are overflows
  std::uint64_t overflows = 0;
  std::uint64_t chains = 0;
  std::uint64_t fifo_words = 0;  ///< moved in or out by the IOC or through DATA; in shared RAM
  std::uint64_t overruns = 0;
  std::uint64_t underruns = 0;
  std::uint64_t input_samples = 0;  ///< converted, summed over the inputs that are on
  std::uint64_t output_samples = 0;
};

CfxCounts& operator+=(CfxCounts& sum, const CfxCounts& counts);
HearCounts& operator+=(HearCounts& sum, const HearCounts& counts);
HearCounts operator*(HearCounts counts, std::uint64_t times);

struct Counters {
  std::vector<CfxCounts> cfx;    ///< by row: see cfx_rows()
  std::vector<HearCounts> hear;  ///< see hear_rows()
  SystemCounts system;

  CfxCounts cfx_total() const;
  HearCounts hear_total() const;
};

/// What was counted between two snapshots of one run. An empty Counters stands for reset.
Counters operator-(Counters later, const Counters& earlier);

/// The rows of a profile: each name among the image's functions, or its chains' steps, once and in
/// order; and last "other", for whatever runs outside them.
std::vector<std::string> cfx_rows(const Image& image);
std::vector<std::string> hear_rows(const Image& image);

/// The index of `name` among `rows`.
int row_index(const std::vector<std::string>& rows, const std::string& name);

}  // namespace earsim
