#include "sim/check/watch/skimmer.hpp"

#include <bit>

namespace earsim::check {

void Skimmer::learn(Address pc, const Site& site) {
  const auto& [effects, label] = site.instruction;
  const Cells labelled = label != kNoBuffer ? cell_bit(kLabel) : 0;
  Outline outline{effects.reads, effects.writes, effects.pointer_sources, effects.pointers_lost};
  for (const Access& access : effects.accesses()) {
    Reach& reach = outline.reaches[static_cast<int>(access.space)];
    reach.kind = access.write ? Reach::Kind::kStore : Reach::Kind::kLoad;
    Cells others = access.terms.added | access.terms.subtracted;
    if ((access.terms.added & labelled) != 0) {
      reach.otherwise = label;
      others &= ~labelled;
    } else if (access.terms.added != 0) {
      reach.pointer = std::countr_zero(access.terms.added);
      others &= ~cell_bit(reach.pointer);
    }
    outline.pointer_sources |= others;
  }
  if (!site.is_plain || (outline.pointer_sources & labelled) != 0) outline.reads |= kAlways;
  outlines_[pc] = outline;
}

std::size_t Skimmer::skim(std::span<const Footprint> footprints) {
  Cells doubtful = data_.flawed() | clobbers_.changed() | kAlways;
  Cells pointers = data_.pointers();
  const Cells untouched = clobbers_.untouched();
  const bool in_handler = ordering_.in_handler();
  const bool has_news = ordering_.has_news();
  const Buffer* const buffers = map_.buffers().data();

  // The rules of DataFlow::check_access(), without its findings. A store that keeps them is noted.
  const auto follow_access = [&](const Outline& outline, const Footprint& footprint, Space space) {
    const Reach& reach = outline.reaches[static_cast<int>(space)];
    if (reach.kind == Reach::Kind::kNone) return true;
    const bool write = reach.kind == Reach::Kind::kStore;
    const Address address = footprint.addresses[static_cast<int>(space)];
    const WordIndex word = word_index(space, address);
    const bool is_pointer = (pointers >> reach.pointer & 1) != 0;
    if (!buffers[is_pointer ? data_.pointee(reach.pointer) : reach.otherwise].holds(word))
      return false;
    if (space == Space::kX && address >= kSharedBase && races_.rival(word, write)) return false;
    if (!write) return memory_[word].is_blank() && !(has_news && memory_.written_by_handler(word));
    // The checks proper may do this again, to no further effect.
    memory_.overwrite(word, footprint.overwritten[static_cast<int>(space)], in_handler);
    return true;
  };

  const Outline* const outlines = outlines_.data();
  auto next = footprints.begin();
  for (; next != footprints.end(); ++next) {
    const Outline& outline = outlines[next->pc];
    const Cells doubts = (outline.reads & doubtful) | (outline.writes & untouched) |
                         (outline.pointer_sources & pointers) | next->saturations | next->overflows;
    if (doubts != 0 || !follow_access(outline, *next, Space::kX) ||
        !follow_access(outline, *next, Space::kY))
      break;
    doubtful &= ~outline.writes;
    pointers &= ~outline.pointers_lost;
  }
  data_.keep_only(doubtful, pointers);
  clobbers_.keep_only(doubtful);
  return next - footprints.begin();
}

}  // namespace earsim::check
