#include "models/cfx/program.hpp"

#include <algorithm>

#include "isa/cfx/semantics.hpp"

namespace earsim::cfx {
namespace {

int accesses(const Work& work, Space space) {
  return work.reads[static_cast<int>(space)] + work.writes[static_cast<int>(space)];
}

}  // namespace

Program::Program(const ChipConfig& config, const Image& image) : config_(config) {
  const std::vector<std::string> rows = cfx_rows(image);
  other_row_ = static_cast<std::uint16_t>(rows.size() - 1);
  extend(std::min(kFirstVector + kInterruptCount, config.memory.words.program));
  for (const Segment& segment : image.segments) {
    if (segment.space != Space::kP) continue;
    extend(segment.address + static_cast<Address>(segment.words.size()));
    Address address = segment.address;
    for (const InstructionWord word : segment.words) write(address++, word);
  }
  for (const Function& function : image.functions) {
    extend(function.end);
    const auto row = static_cast<std::uint16_t>(row_index(rows, function.name));
    for (Address address = function.begin; address < function.end; ++address) {
      sites_[address].row = row;
    }
  }
}

void Program::extend(Address extent) {
  if (extent >= sites_.size()) sites_.resize(extent + 1, Site{.row = other_row_});
}

InstructionWord Program::read(Address address) const {
  return address < extent() ? sites_[address].word : 0;
}

void Program::write(Address address, InstructionWord word) {
  extend(address + 1);
  Site& site = sites_[address];
  site.overwritten = counts(address);
  site.counts = {};
  site.word = word;
  site.parts = sequence(decode(word, address));
  site.work = work_of(site.parts);
  site.cycles = 1 + wait_cycles(site.work) + multiplier_cycles(site.work);
  site.plain = !site.parts.empty() && !site.marked;
  site.action_count = 0;
  for (const Part& part : site.parts) {
    site.actions.at(site.action_count++) = {part.operation->semantics->execute, part.operands};
    const auto& fields = part.operation->fields;
    if (!fields.empty() && fields.back().type->kind == OperandType::Kind::kLoopEnd) {
      loops_.insert(loop_range(address + 1, part.operands[fields.size() - 1]));
    }
  }
}

int Program::wait_cycles(const Work& work) const {
  // X and Y are accessed at the same time, so they wait together.
  const bool data = accesses(work, Space::kX) + accesses(work, Space::kY) > 0;
  return config_.memory.program_wait * (1 + accesses(work, Space::kP)) +
         (data ? config_.memory.data_wait : 0);
}

int Program::multiplier_cycles(const Work& work) const {
  return work.multiplies > config_.cfx.macs ? 1 : 0;
}

int Program::conflict_cycles() const {
  const MemoryConfig& memory = config_.memory;
  return memory.arbitration == Arbitration::kHearFirst ? memory.conflict_cycles : 0;
}

CfxCounts Program::counts(Address address) const {
  const Site& site = sites_[address];
  const SiteCounts& seen = site.counts;
  const std::uint64_t runs = seen.executions;
  CfxCounts counts{
      .instructions = runs,
      .branch_stalls = seen.taken * config_.cfx.branch_cycles,
      .interrupt_stalls = seen.interrupt_stalls,
      .wait_stalls = runs * wait_cycles(site.work) +
                     seen.shared_accesses * config_.memory.shared_wait + seen.device_stalls,
      .conflict_stalls = seen.conflicts * conflict_cycles(),
      .multiplier_stalls = runs * multiplier_cycles(site.work),
      .multiplies = runs * site.work.multiplies,
      .alu_operations = runs * site.work.alu_operations,
      .address_updates = runs * site.work.address_updates,
      .x_accesses = runs * accesses(site.work, Space::kX),
      .y_accesses = runs * accesses(site.work, Space::kY),
      .shared_accesses = seen.shared_accesses,
      .program_accesses = runs * accesses(site.work, Space::kP),
      .device_accesses = seen.device_accesses,
  };
  counts.x_accesses -= seen.shared_accesses + seen.device_accesses;
  counts.cycles = runs + counts.branch_stalls + counts.interrupt_stalls + counts.wait_stalls +
                  counts.conflict_stalls + counts.multiplier_stalls;
  return counts += site.overwritten;
}

}  // namespace earsim::cfx
