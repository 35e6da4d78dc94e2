#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

namespace inclint {

/// A map from numbers to ids that only grows. Unlike `std::unordered_map`, it does not allocate for each entry.
template <typename Id>
class IdMap {
 public:
  std::optional<Id> find(std::uint64_t key) const { return slots_.empty() ? std::nullopt : slots_[slotOf(key)].id; }

  /// Gives the id that the key has: `id`, unless it had one before.
  Id insert(std::uint64_t key, Id id) {
    if (2 * size_ >= slots_.size())
      grow();
    Slot& slot = slots_[slotOf(key)];
    if (!slot.id) {
      slot = {key, id};
      ++size_;
    }
    return *slot.id;
  }

 private:
  struct Slot {
    std::uint64_t key = 0;
    std::optional<Id> id;
  };

  /// The slot that has the key, or the empty one where it belongs.
  std::size_t slotOf(std::uint64_t key) const {
    const std::size_t mask = slots_.size() - 1;
    std::size_t at = ((key * 0x9e3779b97f4a7c15U) >> 32U) & mask;
    while (slots_[at].id && slots_[at].key != key)
      at = (at + 1) & mask;
    return at;
  }

  void grow() {
    const std::size_t size = std::max<std::size_t>(16, 4 * slots_.size());
    for (const Slot& slot : std::exchange(slots_, std::vector<Slot>(size))) {
      if (slot.id)
        slots_[slotOf(slot.key)] = slot;
    }
  }

  std::vector<Slot> slots_;  ///< Their number is a power of two.
  std::size_t size_ = 0;
};

}  // namespace inclint
