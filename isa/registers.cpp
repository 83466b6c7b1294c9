#include "isa/registers.hpp"

#include <algorithm>

namespace earsim {
namespace {

using enum DeviceRegister::Access;

std::vector<DeviceRegister> fifo_registers(int fifo) {
  const std::string name = "FIFO" + std::to_string(fifo) + '_';
  const Address base = kFifoBase + fifo * kFifoStride;
  return {
      {name + "START", base + kFifoStart, kReadWrite, kSharedBase,
       "First address of the ring, in shared RAM. Writing it sets SIZE to 0."},
      {name + "SIZE", base + kFifoSize, kReadWrite, 0,
       "Words in the ring. Writing it empties the FIFO."},
      {name + "THRESHOLD", base + kFifoThreshold, kReadWrite, 0,
       "The FIFO interrupts when the IOC has put in a block and LEVEL is at least this, or has "
       "taken one out and at least this many words are free."},
      {name + "LEVEL", base + kFifoLevel, kRead, 0, "Words held."},
      {name + "READ", base + kFifoRead, kRead, kSharedBase, "Address of the oldest word."},
      {name + "WRITE", base + kFifoWrite, kRead, kSharedBase, "Address of the first free word."},
      {name + "DATA", base + kFifoData, kReadWrite, 0,
       "Reading takes the oldest word out; writing puts a word in."},
      {name + "PRODUCE", base + kFifoProduce, kWrite, 0,
       "Adds that many words, already stored from WRITE on, to the FIFO."},
      {name + "CONSUME", base + kFifoConsume, kWrite, 0, "Drops that many of the oldest words."},
      {name + "STATUS", base + kFifoStatus, kReadWrite, 0,
       "FIFO_OVERRUN and FIFO_UNDERRUN, which stay set until a 1 is written to them."},
  };
}

std::vector<DeviceRegister> make_device_registers() {
  std::vector<DeviceRegister> all = {
      {"IRQ_ENABLE", kIrqBase + kIrqEnable, kReadWrite, 0,
       "Bit N lets line N interrupt the CFX, and wake it."},
      {"IRQ_PENDING", kIrqBase + kIrqPending, kReadWrite, 0,
       "Bit N is set when line N is raised, and cleared when its vector is entered or a 1 is "
       "written to it."},
      {"IRQ_RAISE", kIrqBase + kIrqRaise, kWrite, 0, "Bit N raises line N."},
      {"HEAR_LAUNCH", kHearBase + kHearLaunch, kWrite, 0,
       "Queues the chain at that address. If HEAR is idle, it starts in the next cycle."},
      {"HEAR_BUSY", kHearBase + kHearBusy, kRead, 0, "Chains launched and not yet finished."},
      {"IOC_ENABLE", kIocBase + kIocEnable, kReadWrite, 0,
       "Turns on IOC_INPUT0 to IOC_INPUT3 and IOC_OUTPUT. The audio starts with the first write."},
      {"IOC_BLOCK", kIocBase + kIocBlock, kReadWrite, 8,
       "Samples that move at once, 1 to 1024. When a block's last sample has arrived, it goes "
       "into each input's FIFO, and the block to play next is taken from the output's."},
      {"IOC_ENDED", kIocBase + kIocEnded, kRead, 0,
       "1 from one block after the recording's last samples, when IRQ_END_OF_INPUT is raised."},
      {"IOC_OUTPUT_FIFO", kIocBase + kIocOutputFifo, kReadWrite, kInputCount,
       "The FIFO that feeds the output. Put a block in it before turning the output on."},
      {"TIMER_PERIOD", kTimerBase + kTimerPeriod, kReadWrite, 0,
       "Raises IRQ_TIMER every that many cycles (unsigned) from the write on; 0 stops it."},
      {"TIMER_CYCLES", kTimerBase + kTimerCycles, kRead, 0,
       "The low 24 bits of the cycles since reset."},
      {"CONTROL_VOLUME", kControlBase + kControlVolume, kRead, 0,
       "The wearer's volume setting, in whole dB. A change raises IRQ_CONTROL."},
      {"CONTROL_PRESSES", kControlBase + kControlPresses, kRead, 0,
       "Presses of the program button since reset. Each raises IRQ_CONTROL."},
  };
  for (int input = 0; input < kInputCount; ++input) {
    all.push_back({"IOC_INPUT" + std::to_string(input) + "_FIFO", kIocBase + kIocInput0Fifo + input,
                   kReadWrite, input, "The FIFO that the input fills."});
  }
  for (int fifo = 0; fifo < kFifoCount; ++fifo) {
    all.append_range(fifo_registers(fifo));
  }
  std::ranges::sort(all, {}, &DeviceRegister::address);
  return all;
}

std::vector<DeviceConstant> make_device_constants() {
  std::vector<DeviceConstant> all;
  const auto numbered = [&](const std::string& name, int count, auto value, const char* meaning) {
    for (int i = 0; i < count; ++i) all.push_back({name + std::to_string(i), value(i), meaning});
  };
  numbered(
      "IRQ_FIFO", kFifoCount, [](int i) { return kIrqFifo0 + i; }, "Line: the FIFO's threshold.");
  numbered(
      "IRQ_HEAR", kIrqTimer - kIrqHear0, [](int i) { return kIrqHear0 + i; },
      "Line: a chain that names it has ended.");
  all.push_back({"IRQ_TIMER", kIrqTimer, "Line: the timer's period has passed."});
  all.push_back({"IRQ_END_OF_INPUT", kIrqEndOfInput, "Line: the recording is over; drain."});
  all.push_back({"IRQ_CONTROL", kIrqControl, "Line: the wearer used a control."});
  all.push_back({"IRQ_EXTERNAL", kIrqExternal, "Line: a peripheral outside the chip."});
  numbered("IOC_INPUT", kInputCount, [](int i) { return 1 << i; }, "Bit of IOC_ENABLE.");
  all.push_back({"IOC_OUTPUT", kIocOutputBit, "Bit of IOC_ENABLE."});
  all.push_back({"FIFO_OVERRUN", kFifoOverrunBit, "Bit of STATUS: words did not fit; lost."});
  all.push_back({"FIFO_UNDERRUN", kFifoUnderrunBit, "Bit of STATUS: words were missing; 0."});
  all.push_back({"FIFO_STRIDE", kFifoStride, "From a FIFO's registers to the next one's."});
  all.push_back({"EXTERNAL_BASE", kExternalBase, "X addresses from here on leave the chip."});
  return all;
}

}  // namespace

const std::vector<DeviceRegister>& device_registers() {
  static const std::vector<DeviceRegister> all = make_device_registers();
  return all;
}

const DeviceRegister* find_device_register(Address address) {
  const auto& all = device_registers();
  const auto found = std::ranges::lower_bound(all, address, {}, &DeviceRegister::address);
  return found != all.end() && found->address == address ? &*found : nullptr;
}

const std::vector<DeviceConstant>& device_constants() {
  static const std::vector<DeviceConstant> all = make_device_constants();
  return all;
}

const std::string& interrupt_constant(int line) {
  return std::ranges::find_if(device_constants(),
                              [&](const DeviceConstant& constant) {
                                return constant.name.starts_with("IRQ_") && constant.value == line;
                              })
      ->name;
}

}  // namespace earsim
