#include "sim/check/watch/flaws.hpp"

#include <fmt/core.h>

#include <limits>

namespace earsim::check {
namespace {

constexpr std::array<std::string_view, 7> kRivalClauses = {
    "",
    "HEAR writes, and no interrupt or status read says that the chain has ended",
    "HEAR reads, and no interrupt or status read says that the chain has ended",
    "is free room of an input FIFO, so the IOC may write it at any time",
    "the IOC writes, and no interrupt or status read says that it has",
    "waits in the output FIFO, so the IOC may read it at any time",
    "the IOC reads, and no interrupt or status read says that it has"};

}  // namespace

FlawId Flaws::of_load(const BadAccess& load) {
  const std::tuple key(load.code.address, load.kind, load.buffer);
  if (const auto known = ids_.find(key); known != ids_.end()) {
    loads_[known->second - kFirstLoadedFlaw] = load;
    return known->second;
  }
  const std::size_t flaw = kFirstLoadedFlaw + loads_.size();
  if (flaw > std::numeric_limits<FlawId>::max()) {  // too many to follow
    report(load);
    return kNoFlaw;
  }
  loads_.push_back(load);
  return ids_[key] = static_cast<FlawId>(flaw);
}

void Flaws::report(const BadAccess& access) {
  log_.add(access.kind, access.code, access.buffer,
           [&](Finding& finding) { describe(access, finding); });
}

void Flaws::report_use(FlawId flaw, Code user, WordIndex word) {
  if (flaw == kUnsetWord) return report({.code = user, .word = word, .buffer = map_.owner(word)});
  if (const BadAccess* load = load_of(flaw)) {
    return log_.add(load->kind, load->code, load->buffer, [&](Finding& finding) {
      describe(*load, finding);
      if (user != load->code) log_.note(finding, user, "the value is used here");
    });
  }
  log_.add(Kind::kUninitialised, user, -flaw, [&](Finding& finding) {
    finding.symbol = cfx::register_name(flaw - kUnsetRegister);
    finding.message = fmt::format("uses the value of {}, which was never set", finding.symbol);
  });
}

void Flaws::describe(const BadAccess& access, Finding& finding) const {
  finding.symbol = map_.name(access.buffer, access.word);
  if (access.kind == Kind::kBounds) {
    finding.message = bounds_text(access);
    finding.notes.push_back({map_.buffers()[access.buffer].symbol->place, "the buffer is here"});
    return;
  }
  finding.message = fmt::format(
      "{} {}, which {}", access.verb, map_.element(access.buffer, access.word),
      access.rival ? kRivalClauses[static_cast<int>(access.rival.kind)] : "was never set");
  note_rival(finding, access.rival);
}

std::string Flaws::bounds_text(const BadAccess& access) const {
  const Symbol& symbol = *map_.buffers()[access.buffer].symbol;
  if ((access.word >= kFirstYWord) != (symbol.space == Space::kY)) {
    return fmt::format("{} {} through a pointer to {}, which lies in the other memory", access.verb,
                       map_.name(kNoBuffer, access.word), symbol.name);
  }
  const BufferId victim = map_.owner(access.word);
  return fmt::format("{} {}, but {} has {} word{}; that is {}", access.verb,
                     map_.element(access.buffer, access.word), symbol.name, symbol.words,
                     symbol.words == 1 ? "" : "s", map_.element(victim, access.word));
}

void Flaws::note_rival(Finding& finding, const Rival& rival) const {
  if (!rival) return;
  if (rival.code.space == Space::kP)
    return log_.note(finding, rival.code, "the FIFO is set up here");
  log_.note(finding, rival.code,
            fmt::format("the other side is this step of '{}'", map_.routine(rival.code)));
  log_.note(finding, {Space::kP, rival.launcher}, "the chain is launched here");
}

}  // namespace earsim::check
