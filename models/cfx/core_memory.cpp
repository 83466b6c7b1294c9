// The core's view of memory, beyond the private RAM that Machine reaches by itself.
#include <fmt/core.h>

#include <bit>

#include "models/cfx/core.hpp"

namespace earsim::cfx {

Word24* Core::ram_word(Space space, std::int64_t address) {
  if (space == Space::kP || address < 0) return nullptr;
  const MemoryWords& words = config_.memory.words;
  if (address < (space == Space::kX ? words.x : words.y)) {
    return &state_->machine.ram[static_cast<int>(space)][address];
  }
  const auto offset = static_cast<std::size_t>(address - kSharedBase);
  const bool shared = space == Space::kX && offset < surroundings_.shared.size();
  return shared ? &surroundings_.shared[offset] : nullptr;
}

std::optional<std::int64_t> Core::peek(Space space, Address address) {
  if (space == Space::kP && address < config_.memory.words.program) return program_.read(address);
  const Word24* word = ram_word(space, address);
  return word != nullptr ? std::optional<std::int64_t>(*word) : std::nullopt;
}

bool Core::poke(Space space, Address address, std::int64_t value) {
  if (space == Space::kP && address < config_.memory.words.program) {
    write_program({address, static_cast<InstructionWord>(value)});
    return true;
  }
  Word24* word = ram_word(space, address);
  if (word != nullptr) *word = wrap_word(value);
  return word != nullptr;
}

std::int64_t Core::load(Space space, std::int64_t address) {
  const auto offset = static_cast<std::size_t>(address - kSharedBase);
  if (space != Space::kX || offset >= surroundings_.shared.size() || watched_) {
    return access(space, address, false, 0);
  }
  pay_for_shared(static_cast<Address>(address));
  return surroundings_.shared[offset];
}

void Core::store(Space space, std::int64_t address, std::int64_t value) {
  access(space, address, true, value);
}

[[gnu::noinline]] std::int64_t Core::access(Space space, std::int64_t address, bool write,
                                            std::int64_t value) {
  if (space == Space::kX && address >= kDeviceBase && address < kAddressLimit) {
    access_device(static_cast<Address>(address), write, value);
  } else if (Word24* word = ram_word(space, address)) {
    if (address >= kSharedBase) pay_for_shared(static_cast<Address>(address));
    if (write) *word = static_cast<Word24>(value);
    value = *word;
  } else if (space == Space::kP && address >= 0 && address < config_.memory.words.program) {
    access_program(static_cast<Address>(address), write, value);
  } else {
    raise_unmapped(space, address, write);
  }
  if (!watched_ || fault_) return value;
  for (Observer* observer : surroundings_.observers.followers) {
    observer->accessed(space, static_cast<Address>(address), write, value);
  }
  return value;
}

inline void Core::pay_for_shared(Address address) {
  Site& site = program_[sequencer().pc];
  ++site.counts.shared_accesses;
  if (config_.memory.shared_wait > 0) spend(site, config_.memory.shared_wait);
  Banks& banks = surroundings_.banks;
  if (banks.held == 0) return;
  const int bank_shift = std::countr_zero(config_.memory.bank_words);
  if ((banks.held >> ((address - kSharedBase) >> bank_shift) & 1) != 0) {
    ++banks.conflicts;
    ++site.counts.conflicts;
    spend(site, program_.conflict_cycles());
  }
}

void Core::access_program(Address address, bool write, std::int64_t& value) {
  if (!write) {
    value = program_.read(address);
    return;
  }
  program_write_ = {address, static_cast<InstructionWord>(value)};
  // The sequencer lands the write, once nothing refers to the site that is executing.
  state_->machine.request.flow = Flow::kRefetch;
}

inline void Core::access_device(Address address, bool write, std::int64_t& value) {
  auto word = static_cast<Word24>(value);
  DeviceBus* devices = surroundings_.devices;
  const DeviceBus::Reply reply = devices != nullptr
                                     ? devices->access(address, write, word, instruction_start_)
                                     : DeviceBus::Reply();
  if (reply.status != DeviceBus::Reply::Status::kDone) return raise_refusal(reply, address, write);
  value = wrap_word(word);
  if (!stopped_) limit_ = reply.limit;
  pause_ = 0;

  Site& site = program_[sequencer().pc];
  const Cycles stall = config_.memory.device_wait + reply.stall;
  ++site.counts.device_accesses;
  site.counts.device_stalls += stall;
  spend(site, stall);
}

[[gnu::cold]] void Core::raise_refusal(const DeviceBus::Reply& reply, Address address, bool write) {
  if (reply.status == DeviceBus::Reply::Status::kUnmapped)
    return raise_unmapped(Space::kX, address, write);
  raise_fault(Fault::Kind::kIllegal, std::string(reply.reason));
}

[[gnu::cold]] void Core::raise_unmapped(Space space, std::int64_t address, bool write) {
  const char letter = "XYP"[static_cast<int>(space)];
  raise_fault(Fault::Kind::kBounds,
              fmt::format("{} {}:0x{:04X}, where there is no memory or register",
                          write ? "write to" : "read of", letter, address & kWordMask));
}

}  // namespace earsim::cfx
