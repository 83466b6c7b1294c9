#include "sim/check/watch/effects.hpp"

#include <algorithm>
#include <map>

#include "isa/cfx/instruction.hpp"

namespace earsim::check {
namespace {

using cfx::MicroOp;
using cfx::Primitive;

constexpr int kValueBits = 64;

/// What is known of the result of a micro-op without running it.
struct Origin {
  /// The cells that each bit depends on. Following bits tells the parts of an accumulator apart.
  std::array<Cells, kValueBits> bits{};
  Terms terms;
  std::int64_t number = 0;  ///< the constant among its terms
  bool is_constant = false;
  bool is_calculated = false;

  Cells sources(std::uint64_t mask = ~std::uint64_t{0}) const {
    Cells all = 0;
    for (int bit = 0; bit < kValueBits; ++bit) all |= (mask >> bit & 1) != 0 ? bits[bit] : 0;
    return all;
  }
};

Origin whole_cell(int cell) {
  Origin origin{.terms = {cell_bit(cell)}};
  origin.bits.fill(cell_bit(cell));
  return origin;
}

Origin register_origin(int index) {
  Origin origin{.terms = {cell_bit(index)}};
  for_each_cell(cells_of(index), [&](int cell) {
    for (int bit = 0; bit < kValueBits; ++bit) {
      if ((held_bits(cell) >> bit & 1) != 0) origin.bits[bit] = cell_bit(cell);
    }
  });
  return origin;
}

Terms joined(const Terms& left, const Terms& right) {
  return {left.added | right.added, left.subtracted | right.subtracted};
}

/// Every bit of the result may depend on every bit of the inputs.
Origin calculated(Cells sources, Terms terms = {}, std::int64_t number = 0) {
  Origin origin{.terms = terms, .number = number, .is_calculated = true};
  origin.bits.fill(sources);
  return origin;
}

Origin shifted(const Origin& value, const Origin& distance, int direction) {
  if (!distance.is_constant) return calculated(value.sources() | distance.sources(), value.terms);
  Origin origin{.terms = value.terms, .is_calculated = value.is_calculated};
  for (int bit = 0; bit < kValueBits; ++bit) {
    const std::int64_t from = std::min<std::int64_t>(bit - direction * distance.number, 63);
    origin.bits[bit] = from >= 0 ? value.bits[from] : 0;
  }
  return origin;
}

Origin bitwise(const Origin& left, const Origin& right, bool is_and) {
  Origin origin{.terms = joined(left.terms, right.terms),
                .is_calculated = left.is_calculated || right.is_calculated};
  for (int bit = 0; bit < kValueBits; ++bit) {
    const bool cleared = is_and && right.is_constant && (right.number >> bit & 1) == 0;
    origin.bits[bit] = cleared ? 0 : left.bits[bit] | right.bits[bit];
  }
  return origin;
}

/// The part with its label changed: the constants that change with it came from the label.
cfx::Part with_other_label(cfx::Part part, std::optional<std::int64_t> label) {
  const std::vector<cfx::Field>& fields = part.operation->fields;
  for (std::size_t i = 0; i < fields.size() && label; ++i) {
    const bool is_number = fields[i].type->kind != cfx::OperandType::Kind::kChoice;
    if (is_number && wrap_word(part.operands[i]) == wrap_word(*label)) part.operands[i] ^= 1;
  }
  return part;
}

/// Adds one part of an instruction to its effects.
class PartAnalysis {
 public:
  PartAnalysis(const cfx::Part& part, std::optional<std::int64_t> label, std::int64_t cc,
               Effects& effects)
      : micro_ops_(cfx::record({&part, 1})), cc_(cc), effects_(effects) {
    const cfx::Part other = with_other_label(part, label);
    const std::vector<MicroOp> others = cfx::record({&other, 1});
    for (const MicroOp& micro_op : micro_ops_) {
      const bool labelled = others[origins_.size()].constant != micro_op.constant;
      Origin origin = evaluate(micro_op);
      if (labelled) origin.terms.added |= cell_bit(kLabel);
      origins_.push_back(origin);
    }
    for (const auto& [index, origin] : set_) {
      for_each_cell(cells_of(index), [&, &value = origin](int cell) { add_move(cell, value); });
    }
  }

 private:
  const Origin& input(const MicroOp& micro_op, int which) const {
    return origins_[micro_op.inputs[which]];
  }

  /// As in `xor a0, a0, a0`, whose result owes nothing to the register.
  bool cancels(const MicroOp& micro_op) const {
    const Origin& left = input(micro_op, 0);
    return !left.is_calculated && left.sources() != 0 && left.bits == input(micro_op, 1).bits;
  }

  Origin evaluate(const MicroOp& micro_op) {
    const auto index = static_cast<int>(micro_op.constant);
    switch (micro_op.primitive) {
      case Primitive::kConstant:
        return {.number = micro_op.constant, .is_constant = true};
      case Primitive::kGet:
        return set_.contains(index) ? set_.at(index) : register_origin(index);
      case Primitive::kSet:
        return set_[index] = input(micro_op, 0);
      case Primitive::kSaturate:
        return calculated(input(micro_op, 0).sources(), input(micro_op, 0).terms);
      case Primitive::kBitWidth:
        effects_.computed |= input(micro_op, 0).sources();
        return calculated(input(micro_op, 0).sources());
      case Primitive::kSelect:
        return select(micro_op);
      case Primitive::kIntoRing:
        return into_ring(input(micro_op, 0), input(micro_op, 1), input(micro_op, 2));
      case Primitive::kLoad:
      case Primitive::kStore:
        return access(micro_op);
      case Primitive::kFlow:
        return flow(micro_op);
      default:
        return binary(micro_op, input(micro_op, 0), input(micro_op, 1));
    }
  }

  Origin binary(const MicroOp& micro_op, const Origin& left, const Origin& right) {
    const Cells both = left.sources() | right.sources();
    const Terms sum = joined(left.terms, right.terms);
    const Terms difference = joined(left.terms, {right.terms.subtracted, right.terms.added});
    switch (micro_op.primitive) {
      case Primitive::kAdd:
        return calculated(both, sum, left.number + right.number);
      case Primitive::kSubtract:
        return calculated(both, difference, left.number - right.number);
      case Primitive::kAnd:
      case Primitive::kOr:
        return bitwise(left, right, micro_op.primitive == Primitive::kAnd);
      case Primitive::kXor:
        return cancels(micro_op) ? calculated(0) : calculated(both, sum);
      case Primitive::kShiftLeft:
      case Primitive::kShiftRight:
        return shifted(left, right, micro_op.primitive == Primitive::kShiftLeft ? 1 : -1);
      case Primitive::kSubtractChecked:
        return cancels(micro_op) ? calculated(0) : arithmetic(both, difference);
      case Primitive::kAddChecked:
      case Primitive::kMin:
      case Primitive::kMax:
        return arithmetic(both, sum);
      case Primitive::kCompare:
        effects_.steering |= both;
        return calculated(both);
      default:
        return arithmetic(both, {});
    }
  }

  Origin arithmetic(Cells sources, Terms terms) {
    effects_.computed |= sources;
    return calculated(sources, terms);
  }

  Origin select(const MicroOp& micro_op) {
    const Cells tested = input(micro_op, 0).sources();
    effects_.steering |= tested;
    if (tested == cell_bit(cfx::kCc)) {
      effects_.decides = effects_.moves_by_cc = true;
      return input(micro_op, cfx::holds(micro_op.condition, cc_) ? 1 : 2);
    }
    const Origin& then = input(micro_op, 1);
    const Origin& otherwise = input(micro_op, 2);
    return calculated(then.sources() | otherwise.sources(), joined(then.terms, otherwise.terms));
  }

  Origin into_ring(const Origin& address, const Origin& first, const Origin& length) {
    effects_.steering |= address.sources() | first.sources() | length.sources();
    return calculated(address.sources() | length.sources(), address.terms);
  }

  Origin access(const MicroOp& micro_op) {
    const Origin& address = input(micro_op, 0);
    effects_.steering |= address.sources();
    if (micro_op.space == Space::kP) {
      if (micro_op.primitive == Primitive::kStore)
        effects_.steering |= input(micro_op, 1).sources();
      return {};
    }
    Access access{.space = micro_op.space,
                  .write = micro_op.primitive == Primitive::kStore,
                  .offset = address.number,
                  .terms = address.terms};
    for_each_cell(address.sources(), [&](int cell) {
      (access.base == Access::kNone ? access.base : access.index) = cell;
    });
    effects_.all_accesses.at(effects_.access_count++) = access;
    const int cell = micro_op.space == Space::kX ? kXWord : kYWord;
    if (access.write) add_move(cell, input(micro_op, 1));
    return whole_cell(cell);
  }

  Origin flow(const MicroOp& micro_op) {
    const bool conditional = micro_op.condition != cfx::Condition::kAlways;
    const Cells sources = input(micro_op, 0).sources() | (conditional ? cell_bit(cfx::kCc) : 0);
    effects_.steering |= sources;
    effects_.decides |= sources != 0;
    effects_.flow = micro_op.flow;
    effects_.condition = micro_op.condition;
    return {};
  }

  void add_move(int cell, const Origin& value) {
    const Cells self = cell_bit(cell);
    const Cells sources = value.sources(held_bits(cell));
    if (sources == self && !value.is_calculated) return;  // a part that stays as it is
    const int source = std::countr_zero(sources);
    const bool to_word = cell >= kXWord || !cfx::is_accumulator(register_of(cell));
    if (to_word && std::has_single_bit(sources) && cfx::is_accumulator(source))
      effects_.unguarded = source;
    const bool holds_pointers = cell < cfx::kA0Low || cell >= kXWord;
    const Cells possible = holds_pointers ? sources | cell_bit(kLabel) : 0;
    const Terms terms{value.terms.added & possible, value.terms.subtracted & possible};
    effects_.moves.push_back({cell, sources, terms});
    effects_.reads |= sources;
    effects_.writes |= self;
    effects_.pointer_sources |= (terms.added & ~self) | terms.subtracted;
    effects_.pointers_lost |= self & ~terms.added;
  }

  std::vector<MicroOp> micro_ops_;
  std::int64_t cc_;
  Effects& effects_;
  std::vector<Origin> origins_;  ///< of the micro-ops so far
  std::map<int, Origin> set_;    ///< by register
};

}  // namespace

std::uint64_t held_bits(int cell) {
  if (cell >= kXWord || !cfx::is_accumulator(register_of(cell))) return ~std::uint64_t{0};
  const int part = cell < cfx::kA0Low ? 1 : (cell - cfx::kA0Low) / 4;
  return std::uint64_t{kWordMask} << (cfx::kPadBits + part * kWordBits);
}

Effects effects_of(cfx::InstructionWord word, Address address, std::optional<std::int64_t> label,
                   std::int64_t cc) {
  Effects effects;
  for (const cfx::Part& part : cfx::decode(word, address)) {
    const PartAnalysis analysis(part, label, cc, effects);
  }
  effects.reads |= effects.computed | effects.steering;
  return effects;
}

}  // namespace earsim::check
