#pragma once

#include <atomic>
#include <mutex>
#include <optional>

namespace inclint {

/// A value that is computed on first use, once, by whichever thread asks first.
/// The computation must not ask for the same value, directly or through another `Memo`.
template <typename T>
class Memo {
 public:
  template <typename Compute>
  const T& get(const Compute& compute) const {
    if (!ready_.load(std::memory_order_acquire)) {
      const std::scoped_lock lock(mutex_);
      if (!value_)
        value_.emplace(compute());
      ready_.store(true, std::memory_order_release);
    }
    return *value_;
  }

  bool ready() const { return ready_.load(std::memory_order_acquire); }

 private:
  mutable std::atomic<bool> ready_ = false;
  mutable std::mutex mutex_;
  mutable std::optional<T> value_;
};

}  // namespace inclint
