#pragma once

#include <cstdint>
#include <cstring>
#include <string_view>

namespace inclint {

/// A 64-bit hash that is good enough to stand for its input. It may change with any build, so nothing that outlives the
/// cache may be made from it.
class Hash {
 public:
  Hash& add(std::string_view text) {
    const std::size_t size = text.size();
    std::uint64_t word = 0;
    for (; text.size() >= sizeof word; text.remove_prefix(sizeof word)) {
      std::memcpy(&word, text.data(), sizeof word);
      add(word);
    }
    word = 0;
    for (const char byte : text)
      word = (word << 8U) | static_cast<unsigned char>(byte);
    return add(word).add(size);
  }

  Hash& add(std::uint64_t number) {
    state_ = scrambled(scrambled(state_ + kOdd) ^ number);
    return *this;
  }

  std::uint64_t value() const { return scrambled(state_); }

 private:
  static constexpr std::uint64_t kOdd = 0x9e3779b97f4a7c15U;  ///< 2^64 over the golden ratio.

  static std::uint64_t scrambled(std::uint64_t bits) {
    bits *= kOdd;
    return bits ^ (bits >> 32U);
  }

  std::uint64_t state_ = 0;
};

}  // namespace inclint
