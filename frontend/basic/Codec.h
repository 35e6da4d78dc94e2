#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace inclint {

/// Writes the compact records in which indexes are kept, in memory and in the cache.
class Encoder {
 public:
  Encoder& number(std::uint64_t value) {
    for (; value >= 0x80U; value >>= 7U)
      bytes_ += static_cast<char>(value | 0x80U);
    bytes_ += static_cast<char>(value);
    return *this;
  }

  Encoder& string(std::string_view value) {
    number(value.size());
    bytes_ += value;
    return *this;
  }

  std::string take() { return std::move(bytes_); }

 private:
  std::string bytes_;
};

/// Reads what an `Encoder` wrote. Past the end it gives zeros and empty strings.
class Decoder {
 public:
  explicit Decoder(std::string_view bytes) : rest_(bytes) {}

  bool atEnd() const { return rest_.empty(); }

  std::uint64_t number() {
    std::uint64_t value = 0;
    for (unsigned shift = 0; !rest_.empty() && shift < 64; shift += 7) {
      const auto byte = static_cast<unsigned char>(rest_.front());
      rest_.remove_prefix(1);
      value |= std::uint64_t{byte & 0x7fU} << shift;
      if (byte < 0x80U)
        break;
    }
    return value;
  }

  std::string_view string() {
    const std::uint64_t size = number();
    const std::string_view value = rest_.substr(0, size);
    rest_.remove_prefix(value.size());
    return value;
  }

 private:
  std::string_view rest_;
};

}  // namespace inclint
