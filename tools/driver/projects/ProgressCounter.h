#pragma once

#include <cstddef>
#include <functional>
#include <mutex>

namespace inclint::cli {

/// Hears how many of a project's models are done. Each pass over them starts with none done and ends with all. Calls
/// come from any thread, one at a time.
using ProgressCallback = std::function<void(std::size_t done, std::size_t total)>;

/// Counts one pass for a callback, which may be empty. Thread-safe.
class ProgressCounter {
 public:
  ProgressCounter(const ProgressCallback& callback, std::size_t total) : callback_(callback), total_(total) {
    if (callback_)
      callback_(0, total_);
  }

  void advance() {
    if (!callback_)
      return;
    const std::scoped_lock lock(mutex_);
    callback_(++done_, total_);
  }

 private:
  const ProgressCallback& callback_;
  std::size_t total_;
  std::mutex mutex_;
  std::size_t done_ = 0;
};

}  // namespace inclint::cli
