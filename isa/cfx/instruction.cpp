#include "isa/cfx/instruction.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

#include "isa/cfx/semantics.hpp"

namespace earsim::cfx {
namespace {

RegisterUse part_use(const Part& part) { return register_use(record({&part, 1})); }

/// Puts the parts in an order in which none reads what an earlier one wrote, if there is one.
bool order_parts(std::vector<Part>& parts) {
  std::vector<RegisterUse> uses;
  std::ranges::transform(parts, std::back_inserter(uses), part_use);
  std::vector<int> order(parts.size());
  std::ranges::iota(order, 0);
  do {
    std::vector<Part> ordered;
    std::uint32_t written = 0;
    for (const int index : order) {
      if ((uses[index].read & written) != 0) break;
      written |= uses[index].written;
      ordered.push_back(parts[index]);
    }
    if (ordered.size() == parts.size()) {
      parts = ordered;
      return true;
    }
  } while (std::ranges::next_permutation(order).found);
  return false;
}

}  // namespace

std::vector<Part> sequence(std::vector<Part> parts) {
  if (parts.size() < 2 || order_parts(parts)) return parts;
  // Only a register move can both feed on a computation's target and overwrite its source. It is
  // the last part, and becomes two moves around the computations.
  Part move = parts.back();
  parts.back().operands = {move.operands[0], kLatch};
  move.operands[0] = kLatch;
  parts.insert(parts.begin(), move);
  return parts;
}

std::vector<MicroOp> record(std::span<const Part> parts) {
  Recorder recorder;
  for (const Part& part : parts) part.operation->semantics->record(recorder, part.operands);
  return recorder.take();
}

RegisterUse register_use(std::span<const MicroOp> micro_ops) {
  RegisterUse use;
  for (const MicroOp& micro_op : micro_ops) {
    if (micro_op.primitive == Primitive::kGet) use.read |= 1U << micro_op.constant;
    if (micro_op.primitive == Primitive::kSet) use.written |= 1U << micro_op.constant;
    if (micro_op.primitive == Primitive::kFlow && micro_op.condition != Condition::kAlways) {
      use.read |= 1U << kCc;
    }
  }
  return use;
}

std::optional<std::string_view> written_twice(std::span<const Part> parts) {
  if (parts.size() < 2) return std::nullopt;
  std::uint32_t written = 0;
  for (const Part& part : parts) {
    const std::uint32_t now = part_use(part).written;
    if ((written & now) != 0) return register_name(std::countr_zero(written & now));
    written |= now;
  }
  return std::nullopt;
}

Work work_of(std::span<const Part> parts) {
  Work work;
  for (const Part& part : parts) {
    bool multiplies = false;
    bool computes = false;
    bool adds = false;
    bool addresses = false;
    for (const MicroOp& micro_op : record({&part, 1})) {
      const Primitive primitive = micro_op.primitive;
      const auto target = primitive == Primitive::kSet ? micro_op.constant : -1;
      multiplies |= primitive == Primitive::kMultiply;
      adds |= primitive == Primitive::kAddChecked || primitive == Primitive::kSubtractChecked;
      computes |= is_accumulator(static_cast<int>(target)) || target == kCc;
      addresses |= target >= kR0 && target < kB0;
      work.reads[static_cast<int>(micro_op.space)] += primitive == Primitive::kLoad ? 1 : 0;
      work.writes[static_cast<int>(micro_op.space)] += primitive == Primitive::kStore ? 1 : 0;
    }
    // A transfer into an accumulator passes the ALU by, and so does a plain product.
    const bool transfers =
        part.operation->syntax.starts_with("ld ") || part.operation->syntax.starts_with("mov ");
    work.multiplies += multiplies ? 1 : 0;
    work.alu_operations += (multiplies ? adds : computes && !transfers) ? 1 : 0;
    work.address_updates += addresses ? 1 : 0;
  }
  return work;
}

}  // namespace earsim::cfx
