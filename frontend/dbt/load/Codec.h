#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "frontend/basic/SourceManager.h"
#include "frontend/dbt/Data.h"

namespace inclint::dbt {

/// Writes the compact records in which indexes are kept, in memory and in the cache.
class Encoder {
 public:
  Encoder& number(std::uint64_t value);
  Encoder& numbers(const std::vector<std::uint64_t>& values);
  Encoder& string(std::string_view value);
  /// A value from `parseYaml`. Only offsets are written, so it must be decoded with the same file.
  Encoder& yaml(const Data& value);

  std::string take() { return std::move(bytes_); }

 private:
  std::string bytes_;
};

/// Reads what an `Encoder` wrote. Past the end it gives zeros and empty strings.
class Decoder {
 public:
  explicit Decoder(std::string_view bytes) : rest_(bytes) {}

  bool atEnd() const { return rest_.empty(); }
  std::uint64_t number();
  std::vector<std::uint64_t> numbers();
  std::string_view string();
  Span span(FileId file);
  Data yaml(const SourceFile& file);

 private:
  std::string_view rest_;
};

}  // namespace inclint::dbt
