#include "frontend/basic/Hash.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace inclint {

std::uint64_t Hash::seeded(std::uint64_t seed, std::string_view text) {
  return XXH3_64bits_withSeed(text.data(), text.size(), seed);
}

std::uint64_t Hash::seeded(std::uint64_t seed, std::uint64_t number) {
  return XXH3_64bits_withSeed(&number, sizeof number, seed);
}

}  // namespace inclint
