#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace inclint {

/// BLAKE2b of RFC 7693, with no key, as eight little-endian words. Unlike `Hash`, it cannot be run backwards.
using Digest = std::array<std::uint64_t, 8>;
Digest digestOf(std::string_view bytes);

/// Encrypts with a key that is made of everything added to it, so only a holder of all the same inputs can decrypt.
/// It tells a wrong key, but not damaged bytes.
class Cipher {
 public:
  [[nodiscard]] Cipher with(std::string_view input) const;

  /// Gives other bytes each time, so two results do not show how their texts differ.
  std::string encrypt(std::string_view text) const;
  /// Nothing if `bytes` were encrypted with another key.
  std::optional<std::string> decrypt(std::string_view bytes) const;

 private:
  void applyKeystream(std::uint64_t nonce, std::string& text) const;

  Digest key_{};
};

}  // namespace inclint
