// Owns a program's host code and its tallies.
#include <new>
#include <stdexcept>
#include <utility>

#include "models/cfx/jit/program_emitter.hpp"

namespace earsim::cfx {
namespace jit {
namespace {

namespace pages = asmjit::VirtMem;

/// Address space set aside for an instruction's code: the longest, written ten times in a loop.
constexpr std::size_t kCodeBytesPerInstruction = 8192;

struct ThrowOnError : asmjit::ErrorHandler {
  void handleError(asmjit::Error, const char* message, asmjit::BaseEmitter*) override {
    throw std::logic_error(std::string("the translator wrote bad code: ") + message);
  }
};

/// Zeroed pages: the tallies, then the code. Those of the code are writable until seal(), and
/// executable only from then on.
class CodePages {
 public:
  explicit CodePages(Address extent)
      : tally_bytes_(asmjit::Support::alignUp(extent * sizeof(Tally), pages::info().pageSize)),
        code_bytes_(extent * kCodeBytesPerInstruction) {
    const auto flags = pages::MemoryFlags::kAccessRW | pages::MemoryFlags::kMMapMaxAccessRWX;
    if (pages::alloc(&start_, tally_bytes_ + code_bytes_, flags) != 0) throw std::bad_alloc();
  }
  ~CodePages() { pages::release(start_, tally_bytes_ + code_bytes_); }
  CodePages(const CodePages&) = delete;
  CodePages& operator=(const CodePages&) = delete;

  Tally* tallies() const { return static_cast<Tally*>(start_); }
  char* code() const { return static_cast<char*>(start_) + tally_bytes_; }

  /// False if the system allows no generated code.
  bool seal(asmjit::CodeHolder& holder) const {
    return holder.flatten() == 0 && holder.relocateToBase(holder.baseAddress()) == 0 &&
           holder.copyFlattenedData(code(), code_bytes_) == 0 &&
           pages::protect(code(), code_bytes_, pages::MemoryFlags::kAccessRX) == 0;
  }

 private:
  std::size_t tally_bytes_;
  std::size_t code_bytes_;
  void* start_ = nullptr;
};

class HostTranslation : public Translation {
 public:
  explicit HostTranslation(const TranslationTarget& target)
      : program_(target.program), pages_(program_.extent()) {
    const Plan plan = make_plan(target);
    asmjit::CodeHolder holder;
    holder.init(asmjit::Environment::host(), reinterpret_cast<std::uintptr_t>(pages_.code()));
    ThrowOnError errors;
    holder.setErrorHandler(&errors);
    CodeWriter out(holder, target, plan, pages_.tallies());
    ProgramEmitter emitter(out);
    emitter.emit();
    if (!pages_.seal(holder)) return;  // with no entries, the interpreter runs everything

    const auto located = [&](const Label& label) {
      return pages_.code() + holder.labelOffset(label);
    };
    for (Tally& tally : std::span(pages_.tallies(), program_.extent())) {
      tally.entry = located(emitter.exit());
    }
    trampoline_ = reinterpret_cast<decltype(trampoline_)>(pages_.code());
    entries_.resize(program_.extent());
    blocks_ = plan.blocks;
    for (const Block& block : blocks_) {
      const char* entry = located(emitter.entry(block.begin));
      pages_.tallies()[block.begin].entry = entry;
      if (block.begin < block.end) entries_[block.begin] = entry;
    }
  }

  void collect_counts() override {
    for (const Block& block : blocks_) {
      std::uint64_t runs = std::exchange(pages_.tallies()[block.begin].runs, 0);
      for (Address address = block.begin; address < block.end; ++address) {
        Tally& tally = pages_.tallies()[address];
        SiteCounts& counts = program_[address].counts;
        runs -= std::exchange(tally.bails, 0);
        counts.executions += runs;
        counts.taken += std::exchange(tally.taken, 0);
        counts.shared_accesses += std::exchange(tally.shared_accesses, 0);
        counts.conflicts += std::exchange(tally.conflicts, 0);
      }
    }
  }

 private:
  Program& program_;
  CodePages pages_;
  std::vector<Block> blocks_;
};

}  // namespace
}  // namespace jit

std::unique_ptr<Translation> translate(const TranslationTarget& target) {
  return std::make_unique<jit::HostTranslation>(target);
}

}  // namespace earsim::cfx
