#include "sim/check/watch/data_flow.hpp"

#include "isa/cfx/machine.hpp"
#include "isa/registers.hpp"

namespace earsim::check {
namespace {

constexpr Cells kPassingCells = ~kRegisterCells;
/// Two accumulators, two loads into accumulators, and two pointers.
constexpr std::size_t kMostMoves = 14;

constexpr int word_cell(Space space) { return space == Space::kX ? kXWord : kYWord; }
/// No RAM can lie at this address or above.
constexpr Address ram_limit(Space space) {
  return space == Space::kX ? kDeviceBase : kMaxPrivateWords;
}

}  // namespace

DataFlow::DataFlow(const ProgramMap& map, Log& log, Flaws& flaws, ShadowMemory& memory,
                   Ordering& ordering, const Races& races, const Chip& chip)
    : map_(map),
      log_(log),
      flaws_(flaws),
      memory_(memory),
      ordering_(ordering),
      races_(races),
      chip_(chip),
      registers_(chip.machine().registers) {
  // `flags` is defined from reset, since it only ever accumulates.
  for (int index = 0; index < cfx::kFlags; ++index) {
    const Shadow unset{.flaw = static_cast<FlawId>(kUnsetRegister + index)};
    for_each_cell(cells_of(index), [&](int cell) { set_shadow(cell, unset); });
  }
}

void DataFlow::set_shadow(int cell, Shadow shadow) {
  cells_[cell] = shadow;
  pointers_ = (pointers_ & ~cell_bit(cell)) | Cells{shadow.buffer != kNoBuffer} << cell;
  flawed_ = (flawed_ & ~cell_bit(cell)) | Cells{shadow.flaw != kNoFlaw} << cell;
}

inline BufferId DataFlow::buffer_of(const Terms& terms) const {
  const Cells added = terms.added & pointers_;
  if (((added & (added - 1)) | (terms.subtracted & pointers_)) != 0) return combine(terms);
  return added == 0 ? kNoBuffer : cells_[std::countr_zero(added)].buffer;
}

/// Of a value that several pointers went into. Two into one buffer cancel, as in a length.
BufferId DataFlow::combine(const Terms& terms) const {
  const Cells all = (terms.added | terms.subtracted) & pointers_;
  BufferId buffer = cells_[std::countr_zero(all)].buffer;
  for_each_cell(all,
                [&](int cell) { buffer = cells_[cell].buffer == buffer ? buffer : kAnyBuffer; });
  const int net = std::popcount(terms.added & all) - std::popcount(terms.subtracted & all);
  if (buffer == kAnyBuffer || net < 0) return kAnyBuffer;
  return net == 0 ? kNoBuffer : buffer;
}

Footprint DataFlow::foresee(const Effects& effects) const {
  const auto term = [&](int index) { return index != Access::kNone ? registers_.held[index] : 0; };
  Footprint footprint{.cc = static_cast<Word24>(registers_.held[cfx::kCc])};
  for (const Access& access : effects.accesses()) {
    const auto space = static_cast<int>(access.space);
    const auto address =
        static_cast<Address>(access.offset + term(access.base) + term(access.index));
    footprint.addresses[space] = address;
    if (access.write && address < ram_limit(access.space)) {
      footprint.overwritten[space] = memory_.value(word_index(access.space, address));
    }
  }
  return footprint;
}

/// Skimmer::skim() must stop at any access that this has something to say about.
inline void DataFlow::check_access(const Access& access, const Effects& effects,
                                   const Footprint& footprint) {
  const auto space = static_cast<int>(access.space);
  const Address address = footprint.addresses[space];
  if (address >= ram_limit(access.space)) [[unlikely]] {
    return check_device(access, address, effects);
  }
  const WordIndex word = word_index(access.space, address);
  if (access.write) {
    stored_[space] = word;
    memory_.overwrite(word, footprint.overwritten[space], ordering_.in_handler());
  } else {
    if (ordering_.has_news() && memory_.written_by_handler(word)) ordering_.heard_from_handler();
    const Shadow shadow = memory_[word];
    if (!shadow.is_blank()) [[unlikely]] {
      set_shadow(word_cell(access.space), shadow);
      if (shadow.flaw == kUnsetWord) bad_access(access, word, kNoBuffer);
      if (is_unset_register(shadow.flaw)) unset_stores_[word].loaded_back = true;
    }
  }
  const BufferId pointee = buffer_of(access.terms);
  if (!map_.buffers()[pointee].holds(word)) [[unlikely]] {
    bad_access(access, word, pointee);
  } else if (address >= kSharedBase && races_.rival(word, access.write)) [[unlikely]] {
    bad_access(access, word, kNoBuffer);
  }
}

void DataFlow::follow(const Instruction& instruction, const Footprint& footprint) {
  const Effects& effects = instruction.effects;
  if (instruction.label != kNoBuffer) set_shadow(kLabel, {instruction.label});
  for (const Access& access : effects.accesses()) check_access(access, effects, footprint);
  if (((flawed_ & effects.reads) | (pointers_ & effects.pointer_sources)) != 0) {
    follow_moves(effects);
    flawed_ &= kRegisterCells;
    pointers_ &= kRegisterCells;
  } else {
    flawed_ &= ~(effects.writes | kPassingCells);
    pointers_ &= ~(effects.pointers_lost | kPassingCells);
  }
}

/// Of an access outside `buffer`; with kNoBuffer, of a word that is contested or unset.
void DataFlow::bad_access(const Access& access, WordIndex word, BufferId buffer) {
  BadAccess bad{
      Kind::kBounds, {Space::kP, log_.pc}, access.write ? "writes" : "reads", word, buffer};
  if (buffer == kNoBuffer) {
    const bool shared = word >= kSharedBase && word < kFirstYWord;
    if (shared) bad.rival = races_.rival(word, access.write);
    bad.kind = bad.rival ? Kind::kRace : Kind::kUninitialised;
    bad.buffer = map_.owner(word);
  }
  // A pipelined loop loads ahead of its need, so a bad load through a pointer is no finding yet.
  if (access.write || (access.base == Access::kNone && bad.kind != Kind::kUninitialised)) {
    if (!access.write) set_shadow(word_cell(access.space), {});
    return flaws_.report(bad);
  }
  set_shadow(word_cell(access.space), {.flaw = flaws_.of_load(bad)});
}

void DataFlow::check_device(const Access& access, Address address, const Effects& effects) {
  const int cell = word_cell(access.space);
  if (access.write) {
    stored_[static_cast<int>(access.space)] = kDataWords;
    const auto move = std::ranges::find(effects.moves, cell, &Move::target);
    if ((move->sources & flawed_) != 0) report_use(std::countr_zero(move->sources & flawed_));
    return;
  }
  const Address offset = address - kFifoBase;
  const Address which = offset % kFifoStride;
  const bool gives_pointer = which == kFifoStart || which == kFifoRead || which == kFifoWrite;
  if (access.space != Space::kX || offset / kFifoStride >= kFifoCount || !gives_pointer) return;
  const FifoState fifo = chip_.fifo(static_cast<int>(offset / kFifoStride));
  const BufferId buffer = map_.owner(fifo.start);
  if (fifo.size > 0 && map_.owner(fifo.start + fifo.size - 1) == buffer) set_shadow(cell, {buffer});
}

void DataFlow::follow_moves(const Effects& effects) {
  if ((flawed_ & effects.reads) != 0) report_uses(effects);
  std::array<Shadow, kMostMoves> results;
  Shadow* result = results.data();
  for (const Move& move : effects.moves) {
    const Cells bad = move.sources & flawed_;
    *result++ = {buffer_of(move.terms), bad != 0 ? cells_[std::countr_zero(bad)].flaw : kNoFlaw};
  }
  result = results.data();
  for (const Move& move : effects.moves) {
    const Shadow shadow = *result++;
    if (move.target < kXWord) {
      set_shadow(move.target, shadow);
    } else if (const WordIndex word = stored_[move.target - kXWord]; word != kDataWords) {
      memory_[word] = shadow;
      if (is_unset_register(shadow.flaw)) {
        unset_stores_.try_emplace(word, UnsetStore{log_.pc, log_.frame, log_.cycle});
      }
    }
  }
}

void DataFlow::report_uses(const Effects& effects) {
  for_each_cell(flawed_ & effects.reads, [&](int cell) {
    if ((flawed_ & cell_bit(cell)) != 0 && is_used(cell, effects)) report_use(cell);
  });
}

/// Computing with an unset value is a use of it. A word that was loaded out of bounds or out of
/// turn may go further, as the last passes of a deep pipeline take it: until it spoils a running
/// result, or the routine that loaded it stores it. Another routine is only saving a register.
bool DataFlow::is_used(int cell, const Effects& effects) const {
  const Cells self = cell_bit(cell);
  if ((effects.steering & self) != 0) return true;
  const BadAccess* load = flaws_.load_of(cells_[cell].flaw);
  if (load == nullptr || load->kind == Kind::kUninitialised) return (effects.computed & self) != 0;
  return std::ranges::any_of(effects.moves, [&](const Move& move) {
    if ((move.sources & self) == 0) return false;
    if (move.target >= kXWord)
      return map_.routine(load->code) == map_.routine({Space::kP, log_.pc});
    return (move.sources & cell_bit(move.target) & ~flawed_) != 0;
  });
}

/// The register counts as good from here on, so that one mistake makes one finding.
void DataFlow::report_use(int cell) {
  flaws_.report_use(cells_[cell].flaw, {Space::kP, log_.pc});
  flawed_ &= ~(cell < kXWord ? cells_of(register_of(cell)) : cell_bit(cell));
}

WordIndex DataFlow::last_store(const Instruction& instruction) const {
  for (const Access& access : instruction.effects.accesses()) {
    if (access.write) return stored_[static_cast<int>(access.space)];
  }
  return kDataWords;
}

void DataFlow::finish() {
  const std::uint64_t frames = log_.frame;
  for (const auto& [word, store] : unset_stores_) {
    if (store.loaded_back || !is_unset_register(memory_[word].flaw)) continue;
    log_.frame = store.frame;
    log_.cycle = store.cycle;
    flaws_.report_use(memory_[word].flaw, {Space::kP, store.pc});
  }
  log_.frame = frames;
}

void DataFlow::returned() {
  if (saved_cc_.empty()) return;  // the chip faults
  set_shadow(cfx::kCc, saved_cc_.back());
  saved_cc_.pop_back();
}

}  // namespace earsim::check
