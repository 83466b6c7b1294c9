#include "models/cfx/jit/strides.hpp"

#include <algorithm>
#include <map>

namespace earsim::cfx::jit {
namespace {

/// A register's value at the start of the pass, plus a constant.
struct Offset {
  int base;
  std::int32_t distance;
  int read_by;  ///< the micro-op that read the register
};

bool adds_small_constant(const std::vector<MicroOp>& all, const MicroOp& micro_op) {
  constexpr std::int64_t kFurthest = 2 * kAddressLimit;
  if (micro_op.primitive != Primitive::kAdd && micro_op.primitive != Primitive::kSubtract)
    return false;
  const MicroOp& term = all[micro_op.inputs[1]];
  return term.primitive == Primitive::kConstant && std::abs(term.constant) <= kFurthest;
}

class StrideFinder {
 public:
  void follow(Address address, const std::vector<MicroOp>& micro_ops) {
    auto& values = offsets_.emplace_back(micro_ops.size());
    for (std::size_t index = 0; index < micro_ops.size(); ++index) {
      const MicroOp& micro_op = micro_ops[index];
      const auto [first, second, third] = micro_op.inputs;
      const Primitive primitive = micro_op.primitive;
      const auto named = static_cast<int>(micro_op.constant);
      std::span<const int> other_uses = std::span(micro_op.inputs).subspan(1);

      if (primitive == Primitive::kGet) {
        values[index] = {named, moved_[named], static_cast<int>(index)};
      } else if (adds_small_constant(micro_ops, micro_op) && values[first]) {
        const auto term = static_cast<std::int32_t>(micro_ops[second].constant);
        values[index] = values[first];
        values[index]->distance += primitive == Primitive::kAdd ? term : -term;
      } else if (primitive == Primitive::kSet && values[first] && values[first]->base == named) {
        moved_[named] = values[first]->distance;
      } else if (is_access(micro_op)) {
        note_access(address, micro_op.space, values[first]);
      } else {
        other_uses = micro_op.inputs;
        if (primitive == Primitive::kSet) irregular_ |= 1U << named;
      }
      for (const int input : other_uses) {
        if (input != MicroOp::kNone && values[input]) irregular_ |= 1U << values[input]->base;
      }
    }
  }

  /// `body` is the instructions that were followed.
  std::optional<Walk> result(std::vector<std::vector<MicroOp>> body) {
    if (!regular_) return std::nullopt;
    Walk walk{.micro_ops = std::move(body)};
    for (auto& [pointer, stride] : strides_) {
      if ((irregular_ >> pointer & 1) != 0) return std::nullopt;
      stride.step = moved_[pointer];
      walk.strides.push_back(stride);
    }
    for (std::size_t i = 0; i < offsets_.size(); ++i) hold_pointers(walk.micro_ops[i], offsets_[i]);
    return walk;
  }

 private:
  using Offsets = std::vector<std::optional<Offset>>;

  /// Whatever else takes the value of a pointer only helps to move it, and is blanked.
  void hold_pointers(std::vector<MicroOp>& micro_ops, const Offsets& offsets) const {
    for (MicroOp& micro_op : micro_ops) {
      if (micro_op.inputs[0] == MicroOp::kNone) continue;
      const std::optional<Offset>& offset = offsets[micro_op.inputs[0]];
      if (!offset || !strides_.contains(offset->base)) continue;
      if (is_access(micro_op)) {
        micro_op.inputs[0] = offset->read_by;
        micro_op.constant = offset->distance;
      } else {
        micro_op = {};
      }
    }
  }

  void note_access(Address address, Space space, const std::optional<Offset>& offset) {
    if (!offset) {
      regular_ = false;
      return;
    }
    const auto [pointer, distance, read_by] = *offset;
    Stride& stride =
        strides_.try_emplace(pointer, Stride{pointer, space, 0, distance, distance}).first->second;
    regular_ = regular_ && stride.space == space;
    stride.lowest = std::min(stride.lowest, distance);
    stride.highest = std::max(stride.highest, distance);
    stride.instructions.push_back(address);
  }

  std::vector<Offsets> offsets_;  ///< of each micro-op of each instruction
  std::array<std::int32_t, kRegisterCount> moved_{};
  std::uint32_t irregular_ = 0;  ///< registers that are set or used in any other way
  bool regular_ = true;
  std::map<int, Stride> strides_;
};

}  // namespace

void Walk::advance() {
  for (std::vector<MicroOp>& instruction : micro_ops) {
    for (MicroOp& micro_op : instruction) {
      if (!is_access(micro_op)) continue;
      const auto pointer = static_cast<int>(instruction[micro_op.inputs[0]].constant);
      micro_op.constant += std::ranges::find(strides, pointer, &Stride::pointer)->step;
    }
  }
}

std::optional<Walk> find_walk(const Plan& plan, const Block& body) {
  StrideFinder finder;
  for (Address address = body.begin; address < body.end; ++address) {
    finder.follow(address, plan.micro_ops[address]);
  }
  return finder.result({plan.micro_ops.begin() + body.begin, plan.micro_ops.begin() + body.end});
}

}  // namespace earsim::cfx::jit
