#pragma once

#include <cstddef>
#include <functional>

namespace inclint {

/// Runs `work` on a thread with `limits::kStackBytes` of stack, waits for it, and rethrows what it throws.
void runOnLargeStack(const std::function<void()>& work);

/// Calls `work(0)` to `work(count - 1)` on at most `threads` threads, of which the caller's is one; the others have
/// `limits::kStackBytes` of stack. After an exception no further call starts, and the exception is rethrown.
void parallelFor(std::size_t count, unsigned threads, const std::function<void(std::size_t)>& work);

}  // namespace inclint
