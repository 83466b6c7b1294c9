#include "sim/power/tariff.hpp"

#include <algorithm>
#include <cmath>

namespace earsim {
namespace {

// The sizes for which the coefficients are stated.
constexpr double kStatedDataWords = 4096;
constexpr double kStatedProgramWords = 14336;
constexpr double kStatedCoreArea = 0.1;

double real(std::uint64_t count) { return static_cast<double>(count); }

double supply_exponent(PowerKind kind, const Settings& settings) {
  if (kind == PowerKind::kStatic) return settings.number("remainder.leakage_exponent");
  return kind == PowerKind::kDynamic ? 2 : 0;
}

double relative_access(const Settings& settings, const char* size_key, double stated_words,
                       double waits) {
  return std::pow(settings.number(size_key) / stated_words, settings.number("ram.size_exponent")) *
         (1 - settings.number("ram.slow") * waits / (waits + 1));
}

}  // namespace

Tariff::Tariff(const Settings& settings)
    : area_(chip_area(settings)),
      clock_hz_(settings.number("clock")),
      hear_clock_hz_(settings.number("hear.clock")),
      ungated_(settings.number("clock_gating") != 0 ? 0 : settings.number("remainder.ungated")) {
  for (std::size_t index = 0; index < kCoefficients.size(); ++index) {
    const CoefficientFacts& coefficient = kCoefficients[index];
    values_[index] =
        settings.number(coefficient.key) *
        (coefficient.is_remainder() ? settings.number(kRemainderScale) : 1) *
        std::pow(settings.number("supply"), supply_exponent(coefficient.kind, settings));
  }
  const double data_wait = settings.number("memory.data_wait");
  program_access_ = relative_access(settings, "memory.program", kStatedProgramWords,
                                    settings.number("memory.program_wait"));
  x_access_ = relative_access(settings, "memory.x", kStatedDataWords, data_wait);
  y_access_ = relative_access(settings, "memory.y", kStatedDataWords, data_wait);
  shared_access_ = relative_access(settings, "memory.shared", kStatedDataWords,
                                   data_wait + settings.number("memory.shared_wait")) *
                   (1 + settings.number("ram.second_port") * (settings.number("memory.ports") - 1));
}

Charges Tariff::of(const CfxCounts& counts) const {
  using enum Component;
  using C = Coefficient;
  return {
      {kCfxDatapath, C::kMultiply, real(counts.multiplies)},
      {kCfxDatapath, C::kAdd, real(counts.alu_operations + counts.address_updates)},
      {kCfxControl, C::kBusyCycle, real(counts.cycles) * area_.cfx / kStatedCoreArea},
      {kProgramMemory, C::kFetch,
       real(counts.instructions + counts.program_accesses) * program_access_},
      {kXMemory, C::kDataAccess, real(counts.x_accesses) * x_access_},
      {kYMemory, C::kDataAccess, real(counts.y_accesses) * y_access_},
      {kSharedMemory, C::kDataAccess, real(counts.shared_accesses) * shared_access_},
      {kFifoAndIoc, C::kRegister, real(counts.device_accesses)},
  };
}

Charges Tariff::of(const HearCounts& counts) const {
  using enum Component;
  using C = Coefficient;
  return {
      {kHearDatapath, C::kMultiply, real(counts.multiplies)},
      {kHearDatapath, C::kAdd, real(counts.adds)},
      {kHearControl, C::kBusyCycle, real(counts.own_cycles) * area_.hear / kStatedCoreArea},
      {kSharedMemory, C::kDataAccess, real(counts.shared_accesses) * shared_access_},
  };
}

Charges Tariff::idle(const Counters& counters) const {
  const auto asleep = [&](double elapsed, Cycles busy, double area) {
    return std::max(elapsed - real(busy), 0.0) * ungated_ * area / kStatedCoreArea;
  };
  const double cycles = real(counters.system.cycles);
  return {
      {Component::kCfxControl, Coefficient::kBusyCycle,
       asleep(cycles, counters.cfx_total().cycles, area_.cfx)},
      {Component::kHearControl, Coefficient::kBusyCycle,
       asleep(cycles * hear_clock_hz_ / clock_hz_, counters.hear_total().own_cycles, area_.hear)},
  };
}

Charges Tariff::fixed(const SystemCounts& counts) const {
  using enum Component;
  using C = Coefficient;
  const double seconds = real(counts.cycles) / clock_hz_;
  const double clocked_area_hz =
      (area_.total() - area_.hear) * clock_hz_ + area_.hear * hear_clock_hz_;
  return {
      {kSharedMemory, C::kDataAccess, real(counts.fifo_words) * shared_access_},
      {kFifoAndIoc, C::kRegister, real(counts.fifo_words)},
      {kClockTree, C::kClock, clocked_area_hz * seconds},
      {kLeakage, C::kLeakage, area_.total() * seconds},
      {kConverters, C::kConversion, real(counts.input_samples)},
      {kOutputStage, C::kOutputSample, real(counts.output_samples)},
  };
}

Charges Tariff::all(const Counters& counters) const {
  Charges charges = of(counters.cfx_total());
  for (const Charges& more : {of(counters.hear_total()), idle(counters), fixed(counters.system)}) {
    charges.append_range(more);
  }
  return charges;
}

double Tariff::joules(const Charges& charges) const {
  double sum = 0;
  for (const Charge& charge : charges) sum += joules(charge);
  return sum;
}

double Tariff::seconds(const Counters& counters) const {
  return real(std::max<Cycles>(counters.system.cycles, 1)) / clock_hz_;
}

}  // namespace earsim
