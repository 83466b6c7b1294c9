#include "sim/check/watch/devices.hpp"

#include <fmt/core.h>

#include "sim/check/watch/step_extents.hpp"

namespace earsim::check {

/// `meant` is the buffer that the address was made from. A plain number means the one that it is
/// in.
bool DeviceChecks::check_fit(Code code, std::string_view verb, const Extent& run, BufferId meant) {
  const BufferId id = meant == kNoBuffer ? map_.owner(run.address) : meant;
  const Buffer& buffer = map_.buffers()[id];
  const Address last = run.address + run.words - 1;
  if (run.words == 0 || (run.address >= buffer.first && last - buffer.first < buffer.words))
    return true;
  flaws_.report({Kind::kBounds, code, verb, run.address < buffer.first ? run.address : last, id});
  return false;
}

void DeviceChecks::step_began(Address address, const hear::Step& step) {
  const Code code{Space::kX, address};
  ++step_counts_[address - kSharedBase];
  function_ = step.function;
  output_ = 0;
  memory_.use(address, step.words, code);
  const hear::Operands operands = hear::operands(step);
  for (const hear::Operand& operand : operands) {
    const WordIndex word = address + 1 + (operand.parameter - function_->parameters.data());
    const bool fits = operand.address >= kFifoViewBase ||
                      check_fit(code, operand.written ? "writes as far as" : "reads as far as",
                                {operand.address, operand.words}, memory_[word].buffer);
    if (!operand.read || !fits) continue;
    for_each_extent(step, operand, chip_,
                    [&](const Extent& extent) { memory_.use(extent.address, extent.words, code); });
  }
  for (const hear::Operand& operand : operands) {
    if (!operand.written) continue;
    for_each_extent(step, operand, chip_, [&](const Extent& extent) {
      memory_.fill(extent);
      if (output_ == 0 || operand.field == hear::kOutput) output_ = extent.address;
    });
  }
}

void DeviceChecks::step_ended(Address address, int saturations) {
  const Code code{Space::kX, address};
  if (saturations == 0 || map_.may_saturate(code)) return;
  log_.add(Kind::kSaturation, code, 0, [&](Finding& finding) {
    finding.symbol = map_.name(map_.owner(output_), output_);
    finding.message =
        fmt::format("{} saturates {} value{} of {}; scale down, or mark the step .saturates",
                    function_->name, saturations, saturations == 1 ? "" : "s", finding.symbol);
  });
}

void DeviceChecks::fifo_changed(const FifoEvent& event) {
  Servers& servers = servers_[event.fifo];
  if (event.kind == FifoEvent::Kind::kConfigure) {
    servers = {log_.pc, log_.pc};
    const BufferId meant = map_.starts_group(event.address) ? kAnyBuffer : kNoBuffer;
    check_fit({Space::kP, log_.pc}, "makes a ring as far as", {event.address, event.words}, meant);
    return;
  }
  const bool puts = event.kind == FifoEvent::Kind::kPut;
  if (!event.by_ioc) (puts ? servers.producer : servers.consumer) = log_.pc;
  if (!event.moves_data) return;
  for (const Extent& extent : ring_extents(chip_.fifo(event.fifo), event.address, event.words)) {
    if (puts) {
      memory_.fill(extent);
    } else {
      memory_.use(extent.address, extent.words, {Space::kP, servers.producer});
    }
  }
}

/// When the IOC misses, the blame goes to the line that should have served the FIFO sooner.
void DeviceChecks::fifo_missed(const FifoEvent& event) {
  const bool overran = event.kind == FifoEvent::Kind::kOverrun;
  const Servers& servers = servers_[event.fifo];
  const Address server = overran ? servers.consumer : servers.producer;
  const Code code{Space::kP, event.by_ioc ? server : log_.pc};
  log_.add(Kind::kFifo, code, 2 * event.fifo + (overran ? 1 : 0), [&](Finding& finding) {
    const FifoState fifo = chip_.fifo(event.fifo);
    const Symbol* ring = fifo.size > 0 ? map_.buffers()[map_.owner(fifo.start)].symbol : nullptr;
    finding.symbol = ring != nullptr ? ring->name : fmt::format("FIFO{}", event.fifo);
    finding.message = fmt::format(
        overran
            ? fmt::runtime("FIFO {} overruns: {} of the words that {} adds do not fit its {}")
            : fmt::runtime(
                  "FIFO {} underruns: it lacks {} of the words that {} takes (it has room for {})"),
        event.fifo, event.words, event.by_ioc ? "the IOC" : "this line", fifo.size);
  });
}

}  // namespace earsim::check
