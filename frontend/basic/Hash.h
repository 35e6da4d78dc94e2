#pragma once

#include <cstdint>
#include <string_view>

namespace inclint {

/// A 64-bit hash that is good enough to stand for its input. It may change with any build, so nothing that outlives the
/// cache may be made from it.
class Hash {
 public:
  Hash& add(std::string_view text) {
    state_ = seeded(state_, text);
    return *this;
  }

  Hash& add(std::uint64_t number) {
    state_ = seeded(state_, number);
    return *this;
  }

  std::uint64_t value() const { return state_; }

 private:
  static std::uint64_t seeded(std::uint64_t seed, std::string_view text);
  static std::uint64_t seeded(std::uint64_t seed, std::uint64_t number);

  std::uint64_t state_ = 0;
};

}  // namespace inclint
