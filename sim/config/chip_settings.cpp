#include "sim/config/chip_settings.hpp"

#include <bit>
#include <functional>

#include "sim/power/area.hpp"
#include "sim/power/coefficients.hpp"

namespace earsim {
namespace {

using SettingType = Declaration::Type;

/// A setting, and how it reaches the chip.
struct ChipSetting {
  Declaration declaration;
  std::function<void(double)> store;
};

template <typename Member>
ChipSetting stored_in(Member& member, Declaration declaration) {
  return {std::move(declaration), [&member](double value) { member = static_cast<Member>(value); }};
}

template <typename Member>
ChipSetting count(Member& member, const char* key, const char* unit, double min, double max,
                  const char* description) {
  return stored_in(member, {key, SettingType::kInteger, unit, min, max, description});
}

void add_cfx(CfxConfig& cfx, std::vector<ChipSetting>& all) {
  all.push_back(count(cfx.macs, "cfx.macs", "", 1, 2,
                      "Multipliers; with one, an instruction with two products takes two cycles"));
  all.push_back(count(cfx.branch_cycles, "cfx.branch_cycles", "cycles", 0, 16,
                      "Extra for a jump, call or return that is taken"));
  all.push_back(count(cfx.interrupt_cycles, "cfx.interrupt_cycles", "cycles", 0, 256,
                      "To enter an interrupt's vector"));
  all.push_back(count(cfx.call_depth, "cfx.call_depth", "", 1, kMaxStackDepth,
                      "Calls and interrupts that can nest"));
  all.push_back(count(cfx.loop_depth, "cfx.loop_depth", "", 1, kMaxStackDepth,
                      "Hardware loops that can nest"));
}

void add_hear(HearConfig& hear, std::vector<ChipSetting>& all) {
  all.push_back(stored_in(hear.present, {.key = "hear.present",
                                         .type = SettingType::kBoolean,
                                         .description = "Whether the chip has the accelerator"}));
  all.push_back(count(hear.clock_hz, "hear.clock", "Hz", 1e4, 1e9, "HEAR's clock"));
  all.back().declaration.follows = "clock";
  all.push_back(count(hear.costs.lanes, "hear.lanes", "", 1, 16,
                      "Elements, butterflies or terms in work at once"));
  all.push_back(count(hear.queue_depth, "hear.queue_depth", "", 1, 64,
                      "Chains that can be launched and unfinished"));
  for (const hear::Coefficient& cost : hear::coefficients()) {
    all.push_back(stored_in(hear.costs.*cost.member,
                            {"hear.cost." + std::string(cost.key), SettingType::kReal, "cycles", 0,
                             1000, std::string(cost.description)}));
  }
}

void add_memory(MemoryConfig& memory, std::vector<ChipSetting>& all) {
  MemoryWords& words = memory.words;
  all.push_back(count(words.x, "memory.x", "words", 0, kMaxPrivateWords, "The CFX's own X RAM"));
  all.push_back(count(words.y, "memory.y", "words", 0, kMaxPrivateWords, "The CFX's own Y RAM"));
  all.push_back(count(words.shared, "memory.shared", "words", 0, kMaxSharedWords,
                      "RAM that the CFX shares with HEAR and the FIFOs"));
  all.push_back(
      count(words.program, "memory.program", "words", 1, kMaxProgramWords, "Program RAM"));
  all.push_back(count(memory.program_wait, "memory.program_wait", "cycles", 0, 16,
                      "Extra for every instruction"));
  all.push_back(count(memory.data_wait, "memory.data_wait", "cycles", 0, 16,
                      "Extra for an instruction that accesses data"));
  all.push_back(count(memory.shared_wait, "memory.shared_wait", "cycles", 0, 16,
                      "On top of that, for shared RAM"));
  all.push_back(count(memory.device_wait, "memory.device_wait", "cycles", 0, 16,
                      "On top of that, for a device register"));
  all.push_back(count(memory.bank_words, "memory.bank", "words", kMinBankWords, kMaxSharedWords,
                      "A bank of shared RAM; a power of two"));
  all.push_back(count(memory.ports, "memory.ports", "", 1, 2,
                      "Ports of a bank; with two, the cores never conflict"));
  all.push_back({{.key = "memory.arbitration",
                  .type = SettingType::kChoice,
                  .description = "Which core goes first in a conflict",
                  .choices = {"hear_first", "cfx_first"}},
                 [&memory](double index) {
                   memory.arbitration = static_cast<Arbitration>(static_cast<int>(index));
                 }});
  all.push_back(count(memory.conflict_cycles, "memory.conflict_cycles", "cycles", 0, 16,
                      "What the other core loses in a conflict"));
}

/// The settings that fill in `chip`, which must outlive them.
std::vector<ChipSetting> settings_bound_to(ChipConfig& chip) {
  std::vector<ChipSetting> all;
  all.push_back(count(chip.clock_hz, "clock", "Hz", 1e4, 1e9,
                      "The clock of the CFX, and of HEAR unless hear.clock is set"));
  add_cfx(chip.cfx, all);
  add_hear(chip.hear, all);
  add_memory(chip.memory, all);
  all.push_back(
      count(chip.fifo_depth, "fifo.depth", "words", 1, kMaxSharedWords, "The largest FIFO"));
  return all;
}

ChipConfig unchecked_config(const Settings& settings) {
  ChipConfig chip;
  for (const auto& [declaration, store] : settings_bound_to(chip)) {
    store(settings.number(declaration.key));
  }
  return chip;
}

}  // namespace

Settings chip_settings() {
  Settings settings;
  ChipConfig unused;
  for (ChipSetting& setting : settings_bound_to(unused)) {
    settings.declare(std::move(setting.declaration));
  }
  settings.declare(
      {"input.gain", SettingType::kReal, "dB", -120, 60, "Gain before the converters"});
  settings.declare({"input.full_scale", SettingType::kReal, "dB", 60, 140,
                    "The sound pressure level of a full-scale sine at an input"});
  settings.declare({"output.full_scale", SettingType::kReal, "dB", 60, 140,
                    "The sound pressure level of a full-scale sine at the output"});
  declare_power_settings(settings);
  declare_area_settings(settings);
  return settings;
}

ChipConfig chip_config(const Settings& settings) {
  ChipConfig chip = unchecked_config(settings);
  if (!std::has_single_bit(chip.memory.bank_words)) {
    throw InputError(settings.at("memory.bank").origin, "'memory.bank' must be a power of two");
  }
  if (chip.hear.clock_hz == chip.clock_hz) chip.hear.clock_hz = 0;
  return chip;
}

MemoryWords memory_capacity(const Settings& settings) { return chip_config(settings).memory.words; }

}  // namespace earsim
