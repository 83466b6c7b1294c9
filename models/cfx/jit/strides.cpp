#include "models/cfx/jit/strides.hpp"

#include <algorithm>
#include <map>

namespace earsim::cfx::jit {
namespace {

/// A register's value at the start of the pass, plus a constant.
struct Offset {
  int base;
  std::int64_t distance;
};

class StrideFinder {
 public:
  void follow(Address address, const std::vector<MicroOp>& micro_ops) {
    std::vector<std::optional<Offset>> values(micro_ops.size());
    for (std::size_t index = 0; index < micro_ops.size(); ++index) {
      const MicroOp& micro_op = micro_ops[index];
      const auto [first, second, third] = micro_op.inputs;
      const Primitive primitive = micro_op.primitive;
      const auto named = static_cast<int>(micro_op.constant);
      const bool adds = primitive == Primitive::kAdd || primitive == Primitive::kSubtract;
      std::span<const int> other_uses = std::span(micro_op.inputs).subspan(1);

      if (primitive == Primitive::kGet) {
        values[index] = {named, moved_[named]};
      } else if (adds && values[first] && micro_ops[second].primitive == Primitive::kConstant) {
        const std::int64_t sign = primitive == Primitive::kAdd ? 1 : -1;
        values[index] = {values[first]->base,
                         values[first]->distance + sign * micro_ops[second].constant};
      } else if (primitive == Primitive::kSet && values[first] && values[first]->base == named) {
        moved_[named] = values[first]->distance;
      } else if (primitive == Primitive::kLoad || primitive == Primitive::kStore) {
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

  std::optional<std::vector<Stride>> result() {
    std::vector<Stride> strides;
    for (auto& [pointer, stride] : strides_) {
      if ((irregular_ >> pointer & 1) != 0) return std::nullopt;
      stride.step = moved_[pointer];
      strides.push_back(stride);
    }
    return regular_ ? std::optional(strides) : std::nullopt;
  }

 private:
  void note_access(Address address, Space space, const std::optional<Offset>& offset) {
    if (!offset) {
      regular_ = false;
      return;
    }
    const auto [pointer, distance] = *offset;
    Stride& stride =
        strides_.try_emplace(pointer, Stride{pointer, space, 0, distance, distance}).first->second;
    regular_ = regular_ && stride.space == space;
    stride.lowest = std::min(stride.lowest, distance);
    stride.highest = std::max(stride.highest, distance);
    stride.instructions.push_back(address);
  }

  std::array<std::int64_t, kRegisterCount> moved_{};
  std::uint32_t irregular_ = 0;  ///< registers that are set or used in any other way
  bool regular_ = true;
  std::map<int, Stride> strides_;
};

}  // namespace

std::optional<std::vector<Stride>> find_strides(const Plan& plan, const Block& body) {
  StrideFinder finder;
  for (Address address = body.begin; address < body.end; ++address) {
    finder.follow(address, plan.micro_ops[address]);
  }
  return finder.result();
}

}  // namespace earsim::cfx::jit
