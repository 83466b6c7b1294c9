#include "models/cfx/jit/plan.hpp"

#include <algorithm>
#include <numeric>

namespace earsim::cfx::jit {
namespace {

/// A block that does not fit before the next event is interpreted, so none should be long.
constexpr Address kMaxBlockLength = 32;

bool is_ram(const TranslationTarget& target, Space space, std::int64_t address) {
  const MemoryWords& words = target.config.memory.words;
  if (space == Space::kY) return address < words.y;
  return address < words.x || (address >= kSharedBase && address < kSharedBase + words.shared);
}

bool can_translate(const TranslationTarget& target, const std::vector<MicroOp>& all,
                   const MicroOp& micro_op) {
  if (!is_access(micro_op) && micro_op.primitive != Primitive::kFlow) return true;
  const MicroOp& input = all[micro_op.inputs[0]];
  const bool known = input.primitive == Primitive::kConstant;
  if (is_access(micro_op)) {
    return micro_op.space != Space::kP &&
           (!known || is_ram(target, micro_op.space, input.constant));
  }
  const bool lands = !known || input.constant < target.program.extent();
  switch (micro_op.flow) {
    case Flow::kJump:
    case Flow::kCall:
    case Flow::kReturn:
    case Flow::kReturnFromInterrupt:
      return lands;
    case Flow::kLoop:
      return !known || input.constant > 0;
    case Flow::kBreak:
      return micro_op.condition != Condition::kAlways;
    default:
      return false;
  }
}

/// Marks the addresses at which a block must begin, and fills in the micro-ops.
std::vector<bool> find_leaders(const TranslationTarget& target, Plan& plan) {
  Program& program = target.program;
  std::vector<bool> leaders(program.extent() + 1);
  const auto lead = [&](std::int64_t address) {
    leaders[std::min<std::int64_t>(address, program.extent())] = true;
  };
  for (const LoopRange range : program.loops()) {
    lead(loop_start(range));
    lead(loop_end(range));
  }
  for (Address address = 0; address < program.extent(); ++address) {
    const Site& site = program[address];
    std::vector<MicroOp> all = record(site.parts);
    const MicroOp* flow = flow_of(all);
    if (flow != nullptr && (flow->flow == Flow::kJump || flow->flow == Flow::kCall)) {
      const MicroOp& destination = all[flow->inputs[0]];
      if (destination.primitive == Primitive::kConstant) lead(destination.constant);
    }
    const bool translated =
        !site.marked && !site.parts.empty() &&
        std::ranges::all_of(
            all, [&](const MicroOp& micro_op) { return can_translate(target, all, micro_op); }) &&
        target.may_translate(address, flow != nullptr ? flow->flow : Flow::kNext);
    if (flow != nullptr || !translated) lead(address + 1);
    if (!translated || address == 0 || site.row != program[address - 1].row) lead(address);
    // A `nop` has no micro-op of its own, and must not look untranslated.
    if (all.empty()) all.emplace_back();
    if (translated) plan.micro_ops[address] = std::move(all);
  }
  return leaders;
}

/// Guesses how often each instruction runs, from the loops around it.
std::vector<double> guess_weights(Program& program) {
  constexpr double kPassesOfALoop = 8;
  constexpr double kHeaviest = 1e9;
  std::vector<double> weights(program.extent(), 1);
  for (const LoopRange range : program.loops()) {
    for (Address at = loop_start(range); at < std::min(loop_end(range), program.extent()); ++at) {
      weights[at] = std::min(weights[at] * kPassesOfALoop, kHeaviest);
    }
  }
  return weights;
}

void choose_pins(Program& program, int pin_count, Plan& plan) {
  const std::vector<double> weights = guess_weights(program);
  std::vector<std::array<double, kRegisterCount>> uses(program.row_count());
  plan.pins.resize(program.row_count());
  for (Address address = 0; address < program.extent(); ++address) {
    const int row = program[address].row;
    const RegisterUse use = register_use(plan.micro_ops[address]);
    const MicroOp* flow = flow_of(plan.micro_ops[address]);
    const bool restores_cc = flow != nullptr && flow->flow == Flow::kReturnFromInterrupt;
    plan.pins[row].written |= use.written | (restores_cc ? 1U << kCc : 0);
    for (int index = 0; index < kFlags; ++index) {
      uses[row][index] += weights[address] * ((use.read >> index & 1) + (use.written >> index & 1));
    }
  }
  for (std::size_t row = 0; row < uses.size(); ++row) {
    std::vector<int>& order = plan.pins[row].registers;
    order.resize(kFlags);  // `flags` stays in memory, where the rare paths that set it find it
    std::ranges::iota(order, 0);
    std::ranges::stable_sort(order, [&](int a, int b) { return uses[row][a] > uses[row][b]; });
    order.resize(pin_count);
    // One that no loop uses costs more to load at each entry than it saves.
    constexpr double kWorthPinning = 8;
    std::erase_if(order, [&](int index) { return uses[row][index] < kWorthPinning; });
  }
}

}  // namespace

const MicroOp* flow_of(const std::vector<MicroOp>& micro_ops) {
  const bool flows = !micro_ops.empty() && micro_ops.back().primitive == Primitive::kFlow;
  return flows ? &micro_ops.back() : nullptr;
}

Plan make_plan(const TranslationTarget& target) {
  Plan plan;
  plan.micro_ops.resize(target.program.extent());
  const std::vector<bool> leaders = find_leaders(target, plan);
  for (Address address = 0; address < target.program.extent(); ++address) {
    if (leaders[address] || address - plan.blocks.back().begin == kMaxBlockLength) {
      plan.blocks.push_back({address, address});
    }
    if (!plan.micro_ops[address].empty()) plan.blocks.back().end = address + 1;
  }
  choose_pins(target.program, target.trail != nullptr ? kPinCount - 1 : kPinCount, plan);
  return plan;
}

}  // namespace earsim::cfx::jit
