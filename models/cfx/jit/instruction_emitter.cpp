#include "models/cfx/jit/instruction_emitter.hpp"

#include <bit>
#include <utility>

#include "models/cfx/jit/values.hpp"

namespace earsim::cfx::jit {
namespace {

using asmjit::InstId;
using asmjit::Operand;
using x86::CondCode;
using namespace x86::Inst;

/// The rare half of an X access. Turns `index` from an address in shared RAM into an index that
/// reaches the same word from the start of private X RAM, and pays for the access.
void emit_shared_access(CodeWriter& out, Address address, const x86::Gpq& index,
                        const x86::Gpq& bank, const Label& back, const Label& bail) {
  const TranslationTarget& target = out.target;
  const MemoryConfig& memory = target.config.memory;
  Tally& tally = out.tallies[address];
  const auto stall = [&](int cycles) {
    if (cycles == 0) return;
    out.cmp(kBudget, cycles);
    out.jl(bail);
    out.sub(kBudget, cycles);
  };
  const auto finish = [&] {
    out.inc(out.near(tally.shared_accesses));
    out.mov(kScratch, out.shared_bias());
    out.add(index, kScratch);
    out.jmp(back);
  };

  out.lea(bank, x86::ptr(index, -std::int32_t{kSharedBase}));
  out.cmp(bank, target.shared.size());
  out.jae(bail);
  out.shr(bank, std::countr_zero(memory.bank_words));
  out.mov(kScratch, out.far(target.banks.held));
  out.bt(kScratch, bank);
  const Label conflict = out.newLabel();
  out.jc(conflict);
  stall(memory.shared_wait);
  finish();

  out.bind(conflict);
  stall(memory.shared_wait + target.program.conflict_cycles());
  out.inc(out.near(tally.conflicts));
  out.inc(out.far(target.banks.conflicts));
  finish();
}

class InstructionEmitter {
 public:
  InstructionEmitter(CodeWriter& out, Address address, const std::vector<MicroOp>& micro_ops)
      : out_(out),
        address_(address),
        micro_ops_(micro_ops),
        values_(out, micro_ops_),
        done_(micro_ops_.size()) {}

  void emit(const std::function<Label()>& bail) {
    // X comes last, as its guard may already count the access.
    for (const Space space : {Space::kY, Space::kX}) {
      for (int index = 0; bail && index < std::ssize(micro_ops_); ++index) {
        if (accesses(index) && micro_ops_[index].space == space) guard(index, bail);
      }
    }
    for (int index = 0; index < std::ssize(micro_ops_); ++index) evaluate(index);
  }

 private:
  bool accesses(int index) const { return is_access(micro_ops_[index]); }

  /// Computes an access's address ahead of its turn, which has no effect, and checks it. For one
  /// that may be in shared RAM, the access's own value stands for the index until its turn.
  void guard(int access, const std::function<Label()>& bail) {
    const int address = micro_ops_[access].inputs[0];
    const MemoryWords& words = out_.target.config.memory.words;
    evaluate(address);
    if (out_.trails()) {
      const auto space = static_cast<int>(micro_ops_[access].space);
      out_.mov(CodeWriter::footprint(CodeWriter::kFootprint.addresses[space]),
               values_.in_register(address).r32());
    }
    if (micro_ops_[access].space == Space::kY) {
      if (values_[address].isImm()) return;
      out_.emit(kIdCmp, values_[address], words.y);
      out_.jae(bail());
      return;
    }
    if (values_[address].isImm() && micro_ops_[address].constant < words.x) return;
    const x86::Gpq index = values_.temporary(access);
    out_.emit(kIdMov, index, values_[address]);
    values_.release(address);
    const x86::Gpq bank = values_.spare(index);
    out_.cmp(index, words.x);
    const Label back = out_.newLabel();
    out_.jae(out_.out_of_line([&out = out_, at = address_, index, bank, back, failed = bail()] {
      emit_shared_access(out, at, index, bank, back, failed);
    }));
    out_.bind(back);
  }

  int index_of(int access) const {
    return values_.defined(access) ? access : micro_ops_[access].inputs[0];
  }

  x86::Mem ram_word(int access) {
    const int space = static_cast<int>(micro_ops_[access].space);
    const int index = index_of(access);
    x86::Mem word = out_.state(out_.target.state.machine.ram[space][0]);
    word.addOffset(micro_ops_[access].constant * word.size());  // 0 outside a Walk
    if (values_[index].isImm()) {
      word.addOffset(values_[index].as<asmjit::Imm>().value() * word.size());
    } else {
      word.setIndex(values_.in_register(index), 2);
    }
    values_.release(index);
    return word;
  }

  /// Emits a micro-op, after any of its inputs that have not had their turn.
  void evaluate(int index) {
    if (done_[index]) return;
    done_[index] = true;
    const MicroOp& micro_op = micro_ops_[index];
    for (const int input : micro_op.inputs) {
      if (input != MicroOp::kNone) evaluate(input);
    }
    emit_primitive(index, micro_op);
    // An access has released its address, and set() its value.
    const bool first_released = accesses(index) || micro_op.primitive == Primitive::kSet;
    for (const int input : std::span(micro_op.inputs).subspan(first_released ? 1 : 0)) {
      if (input != MicroOp::kNone) values_.release(input);
    }
  }

  void emit_primitive(int result, const MicroOp& micro_op) {
    const auto [first, second, third] = micro_op.inputs;
    switch (micro_op.primitive) {
      using enum Primitive;
      case kConstant:
        return values_.define(result, asmjit::Imm(micro_op.constant));
      case kGet:
        return values_.define(result, out_.home(static_cast<int>(micro_op.constant)));
      case kSet:
        return set(out_.home(static_cast<int>(micro_op.constant)), first);
      case kAdd:
        return commutative(kIdAdd, result, first, second);
      case kSubtract:
        return binary(kIdSub, result, first, second);
      case kMultiply:
        return commutative(kIdImul, result, first, second);
      case kAnd:
        return commutative(kIdAnd, result, first, second);
      case kOr:
        return commutative(kIdOr, result, first, second);
      case kXor:
        return commutative(kIdXor, result, first, second);
      case kShiftLeft:
      case kShiftRight: {
        const x86::Gpq target = values_.copy(result, first);
        out_.emit(micro_op.primitive == kShiftLeft ? kIdShl : kIdSar, target, shift_count(second));
        return;
      }
      case kMin:
        return extreme(CondCode::kG, result, first, second);
      case kMax:
        return extreme(CondCode::kL, result, first, second);
      case kCompare:
        return compare(result, first, second);
      case kSelect:
        return select(micro_op.condition, result, first, second, third);
      case kBitWidth:
        return bit_width(values_.copy(result, first));
      case kIntoRing:
        return into_ring(micro_op.ends, values_.copy(result, first), second, third);
      case kAddChecked:
        commutative(kIdAdd, result, first, second);
        return overflow_if(CondCode::kO);
      case kSubtractChecked:
        binary(kIdSub, result, first, second);
        return overflow_if(CondCode::kO);
      case kShiftLeftChecked:
        return shift_left_checked(result, first, second);
      case kSaturate:
        return saturate(values_.copy(result, first));
      case kLoad:
        return load(result);
      case kStore:
        return store(result, second);
      case kFlow:
        if (!values_[first].isImm()) out_.emit(kIdMov, kFlowArgument, values_[first]);
        return;
    }
  }

  void set(const Operand& home, int value) {
    const bool in_place = values_[value] == home;
    if (!in_place) {
      values_.vacate(home);
      const bool direct = home.isReg() || values_[value].isImm();
      const Operand source = home.isReg() ? values_[value]
                             : direct     ? values_.operand(value)
                                          : values_.in_register(value);
      out_.emit(kIdMov, home, source);
    }
    values_.release(value);
  }

  void binary(InstId instruction, int result, int first, int second) {
    const x86::Gpq target = values_.copy(result, first);
    out_.emit(
        instruction, target,
        instruction == kIdImul ? values_.register_or_memory(second) : values_.operand(second));
  }

  void commutative(InstId instruction, int result, int first, int second) {
    if (!values_.reusable(result, first) && values_.reusable(result, second)) {
      std::swap(first, second);
    }
    binary(instruction, result, first, second);
  }

  Operand shift_count(int bits) {
    if (values_[bits].isImm()) return values_[bits];
    out_.emit(kIdMov, kScratch, values_[bits]);
    return kScratch.r8();
  }

  /// The first value, unless it compares with the second as `replaced` says.
  void extreme(CondCode replaced, int result, int first, int second) {
    const x86::Gpq target = values_.copy(result, first);
    const Operand other = values_.register_or_memory(second);
    out_.emit(kIdCmp, target, other);
    out_.emit(cmovccFromCond(replaced), target, other);
  }

  void compare(int result, int first, int second) {
    binary(kIdCmp, result, first, second);
    const auto target = values_[result].as<x86::Gpq>();
    out_.setg(kScratch.r8());
    out_.setl(target.r8());
    out_.sub(kScratch.r8(), target.r8());
    out_.movsx(target, kScratch.r8());
  }

  void select(Condition condition, int result, int tested, int then, int otherwise) {
    const x86::Gpq target = values_.copy(result, otherwise);
    out_.emit(kIdCmp, values_.register_or_memory(tested), 0);
    out_.emit(cmovccFromCond(condition_code(condition)), target, values_.register_or_memory(then));
  }

  /// Semantics ask this of no negative value, so there is room for a 1 below it.
  void bit_width(const x86::Gpq& value) {
    out_.lea(value, x86::ptr(value, value, 0, 1));
    out_.bsr(value, value);
  }

  /// An address is nearly always in its ring already, so this branches, where select() does not.
  void into_ring(RingEnds ends, const x86::Gpq& address, int first, int length) {
    const auto turn_if = [&](CondCode condition, InstId add_or_subtract) {
      const Label back = out_.newLabel();
      out_.j(condition, out_.out_of_line([=, &out = out_, turn = values_[length]] {
        out.emit(add_or_subtract, address, turn);
        out.jmp(back);
      }));
      out_.bind(back);
    };
    out_.mov(kScratch, address);
    out_.emit(kIdSub, kScratch, values_[first]);
    if (ends != RingEnds::kLast) turn_if(CondCode::kS, kIdAdd);
    if (ends == RingEnds::kFirst) return;
    out_.emit(kIdCmp, kScratch, values_[length]);
    turn_if(CondCode::kGE, kIdSub);
  }

  void shift_left_checked(int result, int value, int bits) {
    const x86::Gpq target = values_.copy(result, value);
    const x86::Gpq original = values_.spare(target);
    const Operand count = shift_count(bits);
    out_.mov(original, target);
    out_.emit(kIdShl, target, count);
    out_.emit(kIdSar, target, count);
    out_.xor_(original, target);
    out_.emit(kIdShl, target, count);
    out_.test(original, original);
    overflow_if(CondCode::kNE);
  }

  /// Jumps aside if `condition` holds, to set a flag, count it, and do what `mend` writes.
  void flag_if(CondCode condition, int flag, const std::uint64_t& count,
               const std::function<void()>& mend) {
    const Label back = out_.newLabel();
    out_.j(condition, out_.out_of_line([&out = out_, &count, flag, mend, back] {
      out.or_(out.in_memory(kFlags), flag);
      out.inc(out.state(count));
      const Footprint& footprint = CodeWriter::kFootprint;
      if (out.trails()) {
        out.inc(CodeWriter::footprint(flag == kSaturated ? footprint.saturations
                                                         : footprint.overflows));
      }
      mend();
      out.jmp(back);
    }));
    out_.bind(back);
  }

  void overflow_if(CondCode condition) {
    flag_if(condition, kOverflowed, out_.target.state.machine.overflows, [] {});
  }

  void saturate(const x86::Gpq& value) {
    out_.lea(kScratch, x86::ptr(value, -kWordMin));
    out_.cmp(kScratch, kWordMask);
    flag_if(CondCode::kA, kSaturated, out_.target.state.machine.saturations, [&out = out_, value] {
      out.sar(value, 63);
      out.xor_(value, kWordMax);
    });
  }

  void load(int access) {
    const x86::Mem word = ram_word(access);
    values_.define(access, {});
    out_.movsxd(values_.allocate(access), word);
  }

  void store(int access, int value) {
    const bool in_register = values_[value].isReg();
    const x86::Gpq held =
        in_register ? values_[value].as<x86::Gpq>() : values_.spare(values_[index_of(access)]);
    if (!in_register) out_.emit(kIdMov, held, values_[value]);
    const x86::Mem word = ram_word(access);
    if (out_.trails()) {
      const auto space = static_cast<int>(micro_ops_[access].space);
      out_.movd(x86::xmm0, word);
      out_.movd(CodeWriter::footprint(CodeWriter::kFootprint.overwritten[space]), x86::xmm0);
    }
    out_.mov(word, held.r32());
  }

  CodeWriter& out_;
  Address address_;
  const std::vector<MicroOp>& micro_ops_;
  Values values_;
  std::vector<bool> done_;
};

}  // namespace

void emit_instruction(CodeWriter& out, Address address, const std::vector<MicroOp>& micro_ops,
                      const std::function<Label()>& bail) {
  InstructionEmitter(out, address, micro_ops).emit(bail);
}

}  // namespace earsim::cfx::jit
