#pragma once

#include <cstdint>
#include <string_view>

namespace inclint {

/// FNV-1a. Unlike `std::hash` it is the same on every platform and in every release, so results may be stored.
class Hash {
 public:
  Hash& add(std::string_view text) {
    for (const char byte : text)
      mix(static_cast<unsigned char>(byte));
    return add(static_cast<std::uint64_t>(text.size()));
  }
  Hash& add(std::uint64_t number) {
    for (int shift = 0; shift < 64; shift += 8)
      mix((number >> shift) & 0xffU);
    return *this;
  }
  std::uint64_t value() const { return state_; }

 private:
  void mix(std::uint64_t byte) { state_ = (state_ ^ byte) * 0x100000001b3U; }

  std::uint64_t state_ = 0xcbf29ce484222325U;
};

}  // namespace inclint
