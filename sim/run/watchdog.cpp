#include "sim/run/watchdog.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "isa/cfx/instruction.hpp"
#include "isa/registers.hpp"

namespace earsim {
namespace {

constexpr double kSpareHops = 4;
constexpr double kFramelessPatienceSeconds = 0.1;
/// How far ahead to look for the jump that closes a loop, in instructions.
constexpr Address kLongestSpin = 64;

struct Branch {
  cfx::Flow flow = cfx::Flow::kNext;
  std::optional<Address> target;
};

std::vector<cfx::MicroOp> micro_ops_at(Chip& chip, Address address) {
  const auto word = static_cast<cfx::InstructionWord>(chip.peek(Space::kP, address).value_or(0));
  return cfx::record(cfx::decode(word, address));
}

Branch branch_at(Chip& chip, Address address) {
  const std::vector<cfx::MicroOp> micro_ops = micro_ops_at(chip, address);
  if (micro_ops.empty() || micro_ops.back().primitive != cfx::Primitive::kFlow) return {};
  const cfx::MicroOp& argument = micro_ops[micro_ops.back().inputs[0]];
  if (argument.primitive != cfx::Primitive::kConstant) return {micro_ops.back().flow};
  return {micro_ops.back().flow, static_cast<Address>(argument.constant)};
}

/// The jump that keeps bringing control back to `address`, if one is near; else `address`.
Address closing_jump(Chip& chip, Address address) {
  for (Address next = address; next < address + kLongestSpin; ++next) {
    const auto [flow, target] = branch_at(chip, next);
    if (flow == cfx::Flow::kReturn || flow == cfx::Flow::kReturnFromInterrupt) break;
    if (flow == cfx::Flow::kJump && target && *target <= address) return next;
  }
  return address;
}

/// Whether the CFX is in a short loop that does no work: it neither stores, multiplies nor calls.
bool spins_idly(Chip& chip) {
  const Address last = closing_jump(chip, chip.sequencer().pc);
  const auto [flow, first] = branch_at(chip, last);
  if (flow != cfx::Flow::kJump || !first || last - *first > kLongestSpin) return false;
  for (Address address = *first; address < last; ++address) {
    for (const cfx::MicroOp& micro_op : micro_ops_at(chip, address)) {
      using enum cfx::Primitive;
      if (micro_op.primitive == kStore || micro_op.primitive == kMultiply) return false;
      if (micro_op.flow == cfx::Flow::kCall || micro_op.flow == cfx::Flow::kLoop) return false;
    }
  }
  return true;
}

std::int64_t device(Chip& chip, Address address) {
  return chip.peek(Space::kX, address).value_or(0);
}

}  // namespace

Watchdog::Watchdog(const Framing& framing, const Image& image, Chip& chip)
    : framing_(framing),
      chip_(chip),
      counts_frames_(framing.has_frames() &&
                     std::ranges::contains(image.marks, Mark::Kind::kFrameDone, &Mark::kind)) {}

void Watchdog::frame_done() { progress(); }

void Watchdog::progress() {
  longest_stall_ = std::max(longest_stall_, stalled_);
  stalled_ = 0;
}

void Watchdog::fifo_missed(const FifoEvent& event) {
  if (event.by_ioc) lost_words_ += event.words;
}

bool Watchdog::block_arrived(std::size_t samples) {
  if (!busy_at_first_block_) busy_at_first_block_ = busy_cycles();
  // Without frames, progress is any audio that the FIFOs did not lose.
  if (!counts_frames_ && lost_words_ < block_) progress();
  lost_words_ = 0;
  block_ = samples;
  stalled_ += samples;
  const auto second = static_cast<std::uint64_t>(framing_.sample_rate);
  return stalled_ > second && stalled_ - second > patience();
}

std::uint64_t Watchdog::patience() const {
  const double allowed = counts_frames_
                             ? framing_.frame + (framing_.latency_hops + kSpareHops) * framing_.hop
                             : kFramelessPatienceSeconds * framing_.sample_rate + kMaxIocBlock;
  return std::max(static_cast<std::uint64_t>(allowed), 2 * longest_stall_);
}

Cycles Watchdog::busy_cycles() const {
  const std::span<const Cycles> rows = chip_.cfx_cycles();
  return std::accumulate(rows.begin(), rows.end(), Cycles{0});
}

/// Firmware that takes no audio must halt, rest in a bare sleep loop, or wait for the world.
bool Watchdog::is_stuck_without_audio(bool allows_endless_work) const {
  if (device(chip_, kIocBase + kIocEnable) != 0) return false;
  const cfx::Sequencer& sequencer = chip_.sequencer();
  if (!sequencer.asleep) return !allows_endless_work || spins_idly(chip_);
  const bool parked = branch_at(chip_, sequencer.pc).target == sequencer.pc - 1;
  const int from_the_world = 1 << kIrqControl | 1 << kIrqExternal | 1 << kIrqTimer;
  return !parked && (device(chip_, kIrqBase + kIrqEnable) & from_the_world) == 0 &&
         busy_cycles() == busy_at_first_block_;
}

std::optional<Fault> Watchdog::hang(bool allows_endless_work) const {
  if (chip_.halted() || chip_.fault()) return std::nullopt;
  std::string symptom;
  if (stalled_ > patience()) {
    symptom = fmt::format("{} in {:.3f} s of audio",
                          counts_frames_ ? "no frame was done" : "the FIFOs were not served",
                          static_cast<double>(stalled_) / framing_.sample_rate);
  } else if (!counts_frames_ && is_stuck_without_audio(allows_endless_work)) {
    symptom = "it neither takes audio nor halts";
  } else {
    return std::nullopt;
  }
  const cfx::Sequencer& sequencer = chip_.sequencer();
  const std::string state =
      sequencer.asleep
          ? fmt::format("sleeps here, with IRQ_ENABLE 0x{:04X} and IRQ_PENDING 0x{:04X}",
                        device(chip_, kIrqBase + kIrqEnable), device(chip_, kIrqBase + kIrqPending))
          : "is still busy here";
  return Fault{.kind = Fault::Kind::kHang,
               .cause = fmt::format("the firmware hangs: {}, and the CFX {}", symptom, state),
               .address = sequencer.asleep ? sequencer.pc - 1 : closing_jump(chip_, sequencer.pc),
               .cycle = chip_.counters().system.cycles};
}

}  // namespace earsim
