#pragma once

#include <cstddef>
#include <utility>
#include <vector>

namespace inclint {

/// A list whose items stay in place as it grows. With large items it is much quicker than `std::deque`, whose blocks
/// then hold only a few.
template <typename T>
class StableVector {
 public:
  StableVector() = default;
  StableVector(StableVector&&) noexcept = default;
  StableVector& operator=(StableVector&&) noexcept = default;
  ~StableVector() = default;

  std::size_t size() const { return size_; }
  T& operator[](std::size_t index) { return blocks_[index / kBlock][index % kBlock]; }
  const T& operator[](std::size_t index) const { return blocks_[index / kBlock][index % kBlock]; }

  T& add(T&& item) {
    if (size_++ % kBlock == 0)
      blocks_.emplace_back().reserve(kBlock);
    return blocks_.back().emplace_back(std::move(item));
  }

 private:
  static constexpr std::size_t kBlock = 64;

  std::vector<std::vector<T>> blocks_;
  std::size_t size_ = 0;
};

}  // namespace inclint
