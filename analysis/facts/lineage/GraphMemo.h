#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <mutex>

namespace inclint {

/// Shares the answers of a recursion over the graph of refs between models and threads, so that a long chain is walked
/// once. No lock is held while computing. An answer that met a cycle depends on where the walk began, and is not
/// shared.
template <typename Key, typename Value>
class GraphMemo {
 public:
  using Shared = std::shared_ptr<const Value>;

  /// One thread's walk.
  class Walk {
   public:
    explicit Walk(GraphMemo& memo) : memo_(memo) {}

    /// Null for a key that is being computed.
    template <typename Compute>
    Shared get(const Key& key, const Compute& compute) {
      if (Shared known = memo_.find(key))
        return known;
      const auto [entry, isNew] = own_.try_emplace(key);
      if (!isNew) {
        ++cycles_;
        return entry->second;
      }
      const std::size_t before = cycles_;
      entry->second = std::make_shared<const Value>(compute());
      if (cycles_ == before)
        memo_.keep(key, entry->second);
      return entry->second;
    }

   private:
    GraphMemo& memo_;
    std::map<Key, Shared> own_;
    std::size_t cycles_ = 0;
  };

 private:
  Shared find(const Key& key) {
    const std::scoped_lock lock(mutex_);
    const auto found = shared_.find(key);
    return found == shared_.end() ? nullptr : found->second;
  }
  void keep(const Key& key, const Shared& value) {
    const std::scoped_lock lock(mutex_);
    shared_.emplace(key, value);
  }

  std::mutex mutex_;
  std::map<Key, Shared> shared_;
};

}  // namespace inclint
