#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "frontend/basic/Hash.h"

namespace inclint {

/// Keeps values from one run to the next. It may forget anything, and forgets all when inclint's build changes.
/// A value must be a pure function of what its stamp covers, and must hold no secret. All methods are thread-safe.
class Cache {
 public:
  virtual ~Cache() = default;

  /// Differs whenever the bytes of the file, or the names in the folder, may differ. It reads neither.
  /// Several stamps and other inputs are combined with `Hash`.
  virtual std::uint64_t stampOf(const std::string& path) const = 0;
  /// The value that an earlier run stored under this key with this stamp. It lives as long as the cache.
  virtual std::optional<std::string_view> find(std::uint64_t key, std::uint64_t stamp) const = 0;
  /// Replaces the key's value, for later runs.
  virtual void store(std::uint64_t key, std::uint64_t stamp, std::string_view value) const = 0;
};

/// The key for one kind of value about a file.
inline std::uint64_t cacheKey(std::string_view kind, std::string_view path) {
  return Hash().add(kind).add(path).value();
}

}  // namespace inclint
