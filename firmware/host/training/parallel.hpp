#pragma once

#include <cstddef>
#include <functional>

namespace earsim::host {

/// Calls `task` with 0 to `count` - 1 on up to `jobs` threads, and returns when all have ended.
/// If tasks throw, the exception of the lowest index is rethrown, whatever `jobs` is.
void parallel_for(std::size_t count, int jobs, const std::function<void(std::size_t)>& task);

}  // namespace earsim::host
