#include "sim/bound/stepper.hpp"

#include "isa/registers.hpp"

namespace earsim::bound {
namespace {

using cfx::Primitive;

bool is_fifo_pointer(Space space, std::int64_t address) {
  const std::int64_t offset = address - kFifoBase;
  if (space != Space::kX || offset < 0 || offset >= kFifoCount * kFifoStride) return false;
  const std::int64_t field = offset % kFifoStride;
  return field == kFifoStart || field == kFifoRead || field == kFifoWrite;
}

/// Whether an address that goes in can come out, moved but still an address.
bool carries_address(Primitive primitive) {
  return primitive == Primitive::kAdd || primitive == Primitive::kSubtract ||
         primitive == Primitive::kAddChecked || primitive == Primitive::kSubtractChecked ||
         primitive == Primitive::kShiftLeft || primitive == Primitive::kShiftRight ||
         primitive == Primitive::kSaturate || primitive == Primitive::kIntoRing;
}

}  // namespace

Stepper::Stepper(const ChipConfig& config, const Image& image)
    : config_(config),
      program_(config, image),
      micro_ops_(program_.extent()),
      at_rest_(program_.extent()) {
  machine_->port = this;
  for (Address address = 0; address < extent(); ++address) {
    for (const cfx::Part& part : program_[address].parts) {
      micro_ops_[address].push_back(cfx::record({&part, 1}));
    }
  }
  loaded_.fill(std::vector<std::optional<Word24>>(kMaxPrivateWords));
  for (const Segment& segment : image.segments) {
    if (segment.space == Space::kP || segment.address >= kMaxPrivateWords) continue;
    std::ranges::transform(segment.words,
                           loaded_[static_cast<int>(segment.space)].begin() + segment.address,
                           wrap_word);
  }
}

std::optional<Word24> Stepper::loaded_at(Space space, std::int64_t address) const {
  if (space == Space::kP || address < 0 || address >= kMaxPrivateWords) return std::nullopt;
  return loaded_[static_cast<int>(space)][address];
}

std::optional<Word24> Stepper::constant_at(Space space, std::int64_t address) const {
  const std::optional<Word24> word = loaded_at(space, address);
  if (!word) return std::nullopt;
  const bool written = space == Space::kX ? writes_.anywhere_in_x || writes_.x[address]
                                          : writes_.anywhere_in_y || writes_.y[address];
  return written ? std::nullopt : word;
}

/// The address may be a stand-in for an unknown one, so this changes nothing that is known.
std::int64_t Stepper::load(Space space, std::int64_t address) {
  accessed_ = address;
  if (is_fifo_pointer(space, address)) return kSomeSharedAddress;
  if (tracker_ != nullptr) {
    if (const std::optional<int> word = tracker_->word_at(space, address, *schedule_)) return *word;
  }
  return constant_at(space, address).value_or(0);
}

void Stepper::store(Space /*space*/, std::int64_t address, std::int64_t value) {
  accessed_ = address;
  stored_ = value;
}

Effect Stepper::step(Address address, Knowledge& knowledge) {
  if (address >= extent() || program_[address].action_count == 0) return {.is_legal = false};
  const cfx::Site& site = program_[address];
  Effect effect{{site.cycles, site.cycles}};
  machine_->request = {};
  schedule_ = &knowledge.schedule;
  if (tracker_ != nullptr) tracker_->begin(address, knowledge.schedule);
  for (int part = 0; part < site.action_count; ++part) {
    machine_->registers = knowledge.values();
    site.actions[part].execute(*machine_, site.actions[part].operands);
    follow(micro_ops_[address][part], address, knowledge, effect);
  }
  if (tracker_ != nullptr) tracker_->end(effect.flow, knowledge.schedule);
  return effect;
}

void Stepper::follow(const std::vector<cfx::MicroOp>& micro_ops, Address address,
                     Knowledge& knowledge, Effect& effect) {
  certainties_.clear();
  for (const cfx::MicroOp& micro_op : micro_ops) {
    const auto index = static_cast<int>(micro_op.constant);
    Certainty certainty = Certainty::kKnown;
    for (const int input : micro_op.inputs) {
      if (input != cfx::MicroOp::kNone) certainty = std::max(certainty, certainties_[input]);
    }
    if (micro_op.primitive == Primitive::kGet) {
      // Arithmetic sets flags with no micro-op to tell of it.
      certainty = index == cfx::kFlags ? Certainty::kUnknown : knowledge.certainty(index);
    } else if (micro_op.primitive == Primitive::kSet) {
      knowledge.set(index, certainty, machine_->registers.held[index]);
    } else if (micro_op.primitive == Primitive::kLoad || micro_op.primitive == Primitive::kStore) {
      certainty = access(micro_op, address, effect);
    } else if (micro_op.primitive == Primitive::kFlow) {
      read_flow(micro_ops, micro_op, knowledge, effect);
    } else if (!carries_address(micro_op.primitive)) {
      certainty = std::min(certainty, Certainty::kUnknown);
    }
    certainties_.push_back(certainty);
  }
}

bool Stepper::meets_conflicts() const {
  const bool launches = writes_.anywhere_in_x || writes_.x[kHearBase + kHearLaunch];
  return launches && config_.hear.present && config_.memory.ports == 1 &&
         program_.conflict_cycles() > 0;
}

Cost Stepper::shared_cost(Address instruction) const {
  Cost cost = Cost{1, 1} * config_.memory.shared_wait;
  if (meets_conflicts() && !at_rest_[instruction]) cost.cycles += program_.conflict_cycles();
  return cost;
}

/// Charges the access, notes what it may write, and returns how certain the word read is.
Certainty Stepper::access(const cfx::MicroOp& micro_op, Address instruction, Effect& effect) {
  const Space space = micro_op.space;
  const Certainty address = certainties_[micro_op.inputs[0]];
  const bool known = address == Certainty::kKnown;
  const bool located = known || (address == Certainty::kInShared && is_shared_address(accessed_));
  if (space == Space::kX) {
    Cost worst;
    if (!located || is_shared_address(accessed_)) worst = shared_cost(instruction);
    if (!located || accessed_ >= kDeviceBase)
      worst.raise_to(Cost{1, 1} * config_.memory.device_wait);
    effect.cost = effect.cost + worst;
    effect.is_external |= known && accessed_ >= kExternalBase;
  }
  if (micro_op.primitive == Primitive::kStore) note_store(micro_op, instruction, located);
  const bool reads_known_place = micro_op.primitive == Primitive::kLoad && known;
  return reads_known_place ? word_read(space, instruction) : Certainty::kUnknown;
}

Certainty Stepper::word_read(Space space, Address instruction) {
  if (is_fifo_pointer(space, accessed_)) return Certainty::kInShared;
  if (is_hear_busy(space, accessed_)) polls_.insert(instruction);
  if (tracker_ != nullptr && tracker_->word_at(space, accessed_, *schedule_)) {
    if (is_hear_busy(space, accessed_)) ScheduleTracker::poll(*schedule_);
    return Certainty::kKnown;
  }
  return constant_at(space, accessed_) ? Certainty::kKnown : Certainty::kUnknown;
}

void Stepper::note_store(const cfx::MicroOp& store, Address instruction, bool located) {
  const Space space = store.space;
  const auto if_known = [&](int input, std::int64_t value) {
    return certainties_[store.inputs[input]] == Certainty::kKnown ? std::optional(value)
                                                                  : std::nullopt;
  };
  const std::optional<std::int64_t> address = if_known(0, accessed_);
  if (space == Space::kP) {
    writes_.program_writer = writes_.program_writer.value_or(instruction);
  } else if (!located) {
    (space == Space::kX ? writes_.anywhere_in_x : writes_.anywhere_in_y) = true;
  } else if (address && *address >= 0 && *address < kAddressLimit) {
    (space == Space::kX ? writes_.x : writes_.y)[*address] = true;
  }
  // What is located but not known lies in shared RAM, which a schedule has no part of.
  if (tracker_ == nullptr || (located && !address)) return;
  tracker_->store(space, address, if_known(1, stored_), *schedule_);
}

void Stepper::read_flow(const std::vector<cfx::MicroOp>& micro_ops, const cfx::MicroOp& flow,
                        const Knowledge& knowledge, Effect& effect) const {
  const bool decided = flow.condition == cfx::Condition::kAlways ||
                       knowledge.certainty(cfx::kCc) == Certainty::kKnown;
  const bool taken = machine_->request.flow != cfx::Flow::kNext;
  effect.flow = flow.flow;
  effect.may_flow = taken || !decided;
  effect.may_go_on = !taken || !decided;
  effect.loop_end = static_cast<Address>(flow.constant);
  const cfx::MicroOp& argument = micro_ops[flow.inputs[0]];
  if (argument.primitive == Primitive::kConstant) {
    effect.argument = argument.constant;
  } else if (certainties_[flow.inputs[0]] == Certainty::kKnown) {
    effect.argument = machine_->request.argument;
  }
}

}  // namespace earsim::bound
