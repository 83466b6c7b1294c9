// The device registers and interrupt lines. Firmware sees every name here as a constant.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "isa/memory_map.hpp"

namespace earsim {

/// Interrupt lines. The lowest number that is pending is served first.
enum Interrupt : std::uint8_t {
  kIrqFifo0 = 0,  ///< one for each FIFO
  kIrqHear0 = 8,  ///< four, for chains to raise
  kIrqTimer = 12,
  kIrqEndOfInput = 13,
  kIrqControl = 14,
  kIrqExternal = 15,
};

inline constexpr int kInputCount = 4;
inline constexpr Address kMaxIocBlock = 1024;

/// Each device has a window of this many words in X space.
inline constexpr Address kDeviceWords = 0x100;
inline constexpr Address kIrqBase = kDeviceBase;
inline constexpr Address kHearBase = kIrqBase + kDeviceWords;
inline constexpr Address kFifoBase = kHearBase + kDeviceWords;
inline constexpr Address kIocBase = kFifoBase + kDeviceWords;
inline constexpr Address kTimerBase = kIocBase + kDeviceWords;
inline constexpr Address kControlBase = kTimerBase + kDeviceWords;
inline constexpr Address kFifoStride = 0x10;

// Offsets within a window.
enum IrqRegister : std::uint8_t { kIrqEnable, kIrqPending, kIrqRaise };
enum HearRegister : std::uint8_t { kHearLaunch, kHearBusy };
enum FifoRegister : std::uint8_t {
  kFifoStart,
  kFifoSize,
  kFifoThreshold,
  kFifoLevel,
  kFifoRead,
  kFifoWrite,
  kFifoData,
  kFifoProduce,
  kFifoConsume,
  kFifoStatus,
};
enum IocRegister : std::uint8_t {
  kIocEnable,
  kIocBlock,
  kIocEnded,
  kIocOutputFifo,
  kIocInput0Fifo,
};
enum TimerRegister : std::uint8_t { kTimerPeriod, kTimerCycles };
enum ControlRegister : std::uint8_t { kControlVolume, kControlPresses };

inline constexpr int kIocOutputBit = 1 << kInputCount;
inline constexpr int kFifoOverrunBit = 1;
inline constexpr int kFifoUnderrunBit = 2;

struct DeviceRegister {
  enum class Access : std::uint8_t { kRead, kWrite, kReadWrite };
  std::string name;
  Address address;
  Access access;  ///< any other access is a fault
  Word24 reset;
  std::string_view description;
};

/// In the order of their addresses.
const std::vector<DeviceRegister>& device_registers();
const DeviceRegister* find_device_register(Address address);

/// Such as "IRQ_FIFO0".
const std::string& interrupt_constant(int line);

struct DeviceConstant {
  std::string name;
  Word24 value;
  std::string_view description;
};

/// Interrupt numbers, bits of registers, and the stride between FIFOs.
const std::vector<DeviceConstant>& device_constants();

}  // namespace earsim
