#include "sim/power/area.hpp"

#include <array>
#include <cmath>

#include "sim/config/chip_settings.hpp"

namespace earsim {
namespace {

constexpr int kInstructionWordBits = 32;

struct AreaCoefficient {
  const char* key;
  double max;
  const char* description;
};

constexpr std::array kAreaCoefficients{
    AreaCoefficient{"area.cfx", 100, "The CFX without the parts below"},
    AreaCoefficient{"area.mac", 100, "Each multiplier and its accumulating adder"},
    AreaCoefficient{
        "area.fast_jump", 100,
        "Branching, or entering an interrupt, in no extra cycle; with N, 1/(N+1) of it"},
    AreaCoefficient{"area.stack_entry", 100, "Each entry of the stacks and of HEAR's queue"},
    AreaCoefficient{"area.hear", 100, "HEAR without its lanes"},
    AreaCoefficient{"area.hear_lane", 100, "Each of HEAR's lanes"},
    AreaCoefficient{"area.ram", 100, "1024 words of 24 bits"},
    AreaCoefficient{"area.bank", 100, "The decoder and arbiter of each bank of shared RAM"},
    AreaCoefficient{"area.second_port", 100, "What a second port adds, as a share of the RAM"},
    AreaCoefficient{"area.slow_ram", 1, "N wait states save N/(N+1) of this share of the RAM"},
    AreaCoefficient{"area.system", 100, "The IOC, FIFO controller, interrupt controller and timer"},
    AreaCoefficient{"area.fifo_bit", 100, "Each bit of the FIFOs' pointers"},
    AreaCoefficient{"area.clock_gates", 100, "The gates that stop the clocks of sleeping cores"},
    AreaCoefficient{"area.analog", 100, "Converters, output stage and pads"},
};

}  // namespace

void declare_area_settings(Settings& settings) {
  for (const auto& [key, max, description] : kAreaCoefficients) {
    settings.declare({.key = key,
                      .min = 0,
                      .max = max,
                      .description = description,
                      .effect = Declaration::Effect::kPricing});
  }
}

Area chip_area(const Settings& settings) {
  const ChipConfig chip = chip_config(settings);
  const CfxConfig& cfx = chip.cfx;
  const MemoryConfig& memory = chip.memory;
  const auto each = [&](const char* key) { return settings.number(key); };
  const auto ram = [&](double words, int waits) {
    return each("area.ram") * words / 1024 * (1 - each("area.slow_ram") * waits / (waits + 1));
  };

  Area area{.analog = each("area.analog")};
  area.cfx =
      each("area.cfx") + each("area.mac") * cfx.macs +
      each("area.stack_entry") * (cfx.call_depth + cfx.loop_depth) +
      each("area.fast_jump") * (1.0 / (cfx.branch_cycles + 1) + 1.0 / (cfx.interrupt_cycles + 1));
  if (chip.hear.present) {
    area.hear = each("area.hear") + each("area.hear_lane") * chip.hear.costs.lanes +
                each("area.stack_entry") * chip.hear.queue_depth;
  }
  area.program_memory =
      ram(memory.words.program, memory.program_wait) * kInstructionWordBits / kWordBits;
  area.private_memory = ram(memory.words.x + memory.words.y, memory.data_wait);
  const double banks = std::ceil(static_cast<double>(memory.words.shared) / memory.bank_words);
  area.shared_memory = (ram(memory.words.shared, memory.data_wait + memory.shared_wait) +
                        each("area.bank") * banks) *
                       (1 + each("area.second_port") * (memory.ports - 1));
  area.system = each("area.system") +
                each("area.fifo_bit") * std::ceil(std::log2(chip.fifo_depth)) +
                each("area.clock_gates") * each("clock_gating");
  return area;
}

}  // namespace earsim
