#include "sim/bound/outline.hpp"

#include <algorithm>

#include "isa/cfx/instruction.hpp"

namespace earsim::bound {

Outline::Outline(const Image& image) : function_at_(kMaxProgramWords) {
  std::vector<bool> starts_range(kMaxProgramWords + 1);
  for (const Function& range : image.functions) starts_range[range.begin] = true;
  for (const Symbol& symbol : image.symbols) {
    const bool is_function = symbol.space == Space::kP && symbol.words > 0 &&
                             starts_range[symbol.address] && !symbol.name.contains('@');
    // A label inside a function may start a range too, after `.profile`.
    const bool inside_last = !functions_.empty() &&
                             symbol.address < functions_.back()->address + functions_.back()->words;
    if (!is_function || inside_last) continue;
    function_at_[symbol.address] = functions_.size();
    functions_.push_back(&symbol);
  }
  for (const Mark& mark : image.marks) {
    if (mark.kind == Mark::Kind::kLoopBound) bounds_[mark.address] = mark.bound;
  }
  header_bounds_ = bounds_;
  for (const Segment& segment : image.segments) {
    if (segment.space == Space::kP) find_backward_jumps(segment);
  }
}

void Outline::find_backward_jumps(const Segment& segment) {
  Address address = segment.address;
  for (const cfx::InstructionWord word : segment.words) {
    const std::vector<cfx::MicroOp> micro_ops = cfx::record(cfx::decode(word, address));
    for (const cfx::MicroOp& micro_op : micro_ops) {
      if (micro_op.flow == cfx::Flow::kLoop) header_bounds_.erase(address);
      if (micro_op.flow != cfx::Flow::kJump) continue;
      const cfx::MicroOp& target = micro_ops[micro_op.inputs[0]];
      if (target.primitive != cfx::Primitive::kConstant || target.constant > address) continue;
      last_jump_to_[target.constant] = address;
      header_bounds_.erase(address);
    }
    ++address;
  }
}

std::optional<std::size_t> Outline::function_at(Address address) const {
  return starts_function(address) ? function_at_[address] : std::nullopt;
}

std::optional<std::size_t> Outline::function_entered(Address from, Address to) const {
  const std::optional<std::size_t> function = function_at(to);
  return function && (from < to || from >= to + functions_[*function]->words) ? function
                                                                              : std::nullopt;
}

std::optional<std::uint32_t> Outline::bound_at(Address address) const {
  const auto found = bounds_.find(address);
  return found == bounds_.end() ? std::nullopt : std::optional(found->second);
}

JumpLoop Outline::jump_loop(Address jump, Address target) const {
  const auto header = header_bounds_.find(target);
  const auto last = last_jump_to_.find(target);
  if (bounds_.contains(jump) || header == header_bounds_.end() || last == last_jump_to_.end()) {
    return {target, jump, bound_at(jump)};
  }
  return {target, std::max(jump, last->second), header->second};
}

}  // namespace earsim::bound
