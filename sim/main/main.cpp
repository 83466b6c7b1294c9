#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstdlib>

#include "sim/cli/command.hpp"

namespace {

#ifdef __GLIBC__
/// A fifth of a short run goes on faulting in the heap 4 KiB at a time, half of it for the pools
/// that SystemC's library clears as it loads. So this runs even before that. Failing costs only
/// time.
void ask_for_huge_pages(int /*argc*/, char** /*argv*/, char** /*environment*/) {
  constexpr int kFirstHeapBytes = 8 << 20;
  // Any setting stops glibc from raising this one by itself, as far as this.
  constexpr int kLargestHeapBlockBytes = 32 << 20;
  ::mallopt(M_TOP_PAD, kFirstHeapBytes);
  ::mallopt(M_MMAP_THRESHOLD, kLargestHeapBlockBytes);
  void* const heap = ::sbrk(0);
  void* volatile const first = std::malloc(1);  // makes the heap grow
  std::free(first);
  ::madvise(heap, kFirstHeapBytes, MADV_HUGEPAGE);
}
[[gnu::used, gnu::section(".preinit_array")]] constexpr auto kBeforeLibraries = &ask_for_huge_pages;
#endif

}  // namespace

/// SystemC's library refers to this, but only its own main() would call it.
extern "C" int sc_main(int /*argc*/, char** /*argv*/) { return 0; }

int main(int argc, char** argv) { return static_cast<int>(earsim::run_program(argc, argv)); }
