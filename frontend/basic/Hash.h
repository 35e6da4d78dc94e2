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
    add(size);
    // The last word overlaps the one before it, which is quicker than reading the rest byte by byte.
    if (size >= sizeof(std::uint64_t)) {
      for (std::size_t at = 0; at + sizeof(std::uint64_t) < size; at += sizeof(std::uint64_t))
        add(wordAt<std::uint64_t>(text, at));
      return add(wordAt<std::uint64_t>(text, size - sizeof(std::uint64_t)));
    }
    if (size >= sizeof(std::uint32_t))
      return add((wordAt<std::uint32_t>(text, 0) << 32U) | wordAt<std::uint32_t>(text, size - sizeof(std::uint32_t)));
    std::uint64_t word = 0;
    for (const char byte : text)
      word = (word << 8U) | static_cast<unsigned char>(byte);
    return add(word);
  }

  Hash& add(std::uint64_t number) {
    state_ = scrambled(scrambled(state_ + kOdd) ^ number);
    return *this;
  }

  std::uint64_t value() const { return scrambled(state_); }

 private:
  static constexpr std::uint64_t kOdd = 0x9e3779b97f4a7c15U;  ///< 2^64 over the golden ratio.

  template <typename Word>
  static std::uint64_t wordAt(std::string_view text, std::size_t at) {
    Word word = 0;
    std::memcpy(&word, &text[at], sizeof word);
    return word;
  }

  static std::uint64_t scrambled(std::uint64_t bits) {
    bits *= kOdd;
    return bits ^ (bits >> 32U);
  }

  std::uint64_t state_ = 0;
};

}  // namespace inclint
