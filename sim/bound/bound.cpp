#include "sim/bound/bound.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "isa/hear/chain.hpp"
#include "models/hear/step_runner.hpp"
#include "sim/bound/explorer.hpp"
#include "sim/bound/rest.hpp"
#include "sim/run/deadline.hpp"

namespace earsim::bound {
namespace {

std::string obstacle_at(const Image& image, Space space, Address address, std::string_view cause) {
  return fmt::format("{}: {}", source_place(image, space, address).text(), cause);
}

/// Reset, and each interrupt that has a vector.
std::vector<Address> entry_points(const Outline& outline) {
  std::vector<Address> entries{0};
  // Without `.entry` the vectors' addresses hold ordinary code.
  if (!outline.functions().empty() && outline.functions()[0]->address <= kInterruptCount) {
    return entries;
  }
  for (int line = 0; line < kInterruptCount; ++line) entries.push_back(kFirstVector + line);
  return entries;
}

/// Follows the whole program, and returns the worst of each function.
std::vector<Worst> explore_program(const ChipConfig& config, const Outline& outline,
                                   Stepper& stepper) {
  Explorer explorer(config, outline, stepper);
  // A table is trusted until a store to it is found, and then all that followed must be redone.
  for (std::optional<Writes> assumed; assumed != stepper.writes();) {
    assumed = stepper.writes();
    std::ranges::fill(explorer.calls, Worst());
    std::ranges::fill(explorer.jump_entries, std::vector<Knowledge>());
    for (const Address entry : entry_points(outline)) explorer.explore(entry, {});
    if (explorer.lost_track) stepper.writes().anywhere_in_x = stepper.writes().anywhere_in_y = true;
  }
  const Writes writes = stepper.writes();
  std::vector<Worst> worst = explorer.calls;
  std::vector<std::vector<Knowledge>> entries = explorer.jump_entries;
  for (std::size_t function = 0; function < worst.size(); ++function) {
    const Address start = outline.functions()[function]->address;
    if (explorer.lost_track || start == 0 ||
        (!worst[function].reached && entries[function].empty())) {
      entries[function] = {Knowledge()};
    }
    for (const Knowledge& knowledge : entries[function]) {
      worst[function].include(explorer.explore(start, knowledge));
      // Code that nothing reaches must not cost the rest their tables.
      stepper.writes() = writes;
    }
  }
  return worst;
}

/// Whether a store may change what the step costs. Its addresses have no part in that.
bool is_rewritten(const hear::Step& step, Address address, const Writes& writes) {
  if (writes.x[address]) return true;
  if (step.function == nullptr) return false;
  return std::ranges::any_of(step.function->parameters, [&](const hear::Parameter& parameter) {
    return writes.x[++address] && parameter.kind != hear::Parameter::Kind::kAddress;
  });
}

Bound bound_chain(const Chain& chain, const ChipConfig& config, const Image& image,
                  std::span<const Word24> x_space, const Writes& writes) {
  Bound bound{chain.name, true};
  for (Address address = chain.address;;) {
    const hear::Step step = hear::decode(x_space.subspan(address));
    if (step.kind == hear::Step::Kind::kIllegal || is_rewritten(step, address, writes)) {
      bound.obstacle = obstacle_at(image, Space::kX, address, "the program rewrites this step");
      return bound;
    }
    if (step.kind == hear::Step::Kind::kEnd) break;
    bound.without_conflicts += step_counts(step, config).cycles;
    address += step.words;
  }
  const MemoryConfig& memory = config.memory;
  if (memory.arbitration == Arbitration::kCfxFirst && memory.ports == 1 &&
      memory.conflict_cycles > 0) {
    bound.obstacle = "memory.arbitration lets the CFX hold HEAR up for as long as it likes";
  } else {
    bound.cycles = bound.without_conflicts;
  }
  return bound;
}

}  // namespace

std::vector<Bound> find_bounds(const ChipConfig& config, const Image& image) {
  const Outline outline(image);
  Stepper stepper(config, image);
  std::vector<Worst> functions = explore_program(config, outline, stepper);
  if (stepper.meets_conflicts()) {
    stepper.set_rest(find_rest(config, image, outline, stepper));
    functions = explore_program(config, outline, stepper);
  }
  std::vector<Bound> bounds;
  for (Worst& worst : functions) {
    if (const auto& writer = stepper.writes().program_writer) {
      worst.obstacle = {*writer, "this store may change the program"};
    }
    Bound& bound = bounds.emplace_back(Bound{outline.functions()[bounds.size()]->name});
    if (worst.obstacle) {
      bound.obstacle =
          obstacle_at(image, Space::kP, worst.obstacle->address, worst.obstacle->cause);
    } else {
      bound.cycles = worst.cost.cycles;
      bound.without_conflicts = worst.cost.without_conflicts;
    }
  }
  std::vector<Word24> x_space(kAddressLimit);
  for (const Segment& segment : image.segments) {
    if (segment.space != Space::kX) continue;
    std::ranges::transform(segment.words, x_space.begin() + segment.address, wrap_word);
  }
  for (const Chain& chain : image.chains) {
    bounds.push_back(bound_chain(chain, config, image, x_space, stepper.writes()));
  }
  return bounds;
}

}  // namespace earsim::bound
