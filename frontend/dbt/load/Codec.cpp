#include "frontend/dbt/load/Codec.h"

#include <algorithm>
#include <bit>

#include "frontend/dbt/YamlScalar.h"

namespace inclint::dbt {

Encoder& Encoder::number(std::uint64_t value) {
  for (; value >= 0x80U; value >>= 7U)
    bytes_ += static_cast<char>(value | 0x80U);
  bytes_ += static_cast<char>(value);
  return *this;
}

Encoder& Encoder::numbers(const std::vector<std::uint64_t>& values) {
  number(values.size());
  for (const std::uint64_t value : values)
    number(value);
  return *this;
}

Encoder& Encoder::string(std::string_view value) {
  number(value.size());
  bytes_ += value;
  return *this;
}

Encoder& Encoder::yaml(const Data& value) {
  number(static_cast<std::uint64_t>(value.kind()))
      .number(value.location().span.begin)
      .number(value.location().span.end);
  switch (value.kind()) {
    case Data::Kind::Null:
    case Data::Kind::Unknown: break;
    case Data::Kind::Bool: return number(value.truthy() ? 1 : 0);
    case Data::Kind::Int: return number(static_cast<std::uint64_t>(value.asInt().value_or(0)));
    case Data::Kind::Float: return number(std::bit_cast<std::uint64_t>(value.asNumber().value_or(0)));
    case Data::Kind::String: return string(value.str()).number(value.isTimestamp() ? 1 : 0);
    case Data::Kind::List:
      number(value.items().size());
      for (const Data& item : value.items())
        yaml(item);
      break;
    case Data::Kind::Map:
      number(value.entries().size());
      for (const Data::Entry& entry : value.entries())
        string(entry.key).number(entry.keyLocation.span.begin).number(entry.keyLocation.span.end).yaml(entry.value);
      break;
  }
  return *this;
}

std::uint64_t Decoder::number() {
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

std::vector<std::uint64_t> Decoder::numbers() {
  const std::uint64_t count = number();
  std::vector<std::uint64_t> values(std::min<std::uint64_t>(count, rest_.size()));
  for (std::uint64_t& value : values)
    value = number();
  return values;
}

std::string_view Decoder::string() {
  const std::uint64_t size = number();
  const std::string_view value = rest_.substr(0, size);
  rest_.remove_prefix(value.size());
  return value;
}

Span Decoder::span(FileId file) {
  const auto begin = static_cast<std::uint32_t>(number());
  return {file, begin, static_cast<std::uint32_t>(number())};
}

Data Decoder::yaml(const SourceFile& file) {
  const auto kind = static_cast<Data::Kind>(number());
  const Location location{span(file.id), {}};
  switch (kind) {
    case Data::Kind::Null:
    case Data::Kind::Unknown: break;
    case Data::Kind::Bool: return Data::boolean(number() != 0, location);
    case Data::Kind::Int: return Data::integer(static_cast<std::int64_t>(number()), location);
    case Data::Kind::Float: return Data::real(std::bit_cast<double>(number()), location);
    case Data::Kind::String: {
      const std::string_view value = string();
      std::optional<MappedScalar> mapped = mapScalar(file, location.span.begin, value);
      Text text = mapped ? std::move(mapped->text) : Text(std::string(value));
      return number() != 0 ? Data::timestamp(std::move(text), location) : Data::string(std::move(text), location);
    }
    case Data::Kind::List: {
      Data::List items;
      for (std::uint64_t left = number(); left > 0 && !atEnd(); --left)
        items.push_back(yaml(file));
      return Data::list(std::move(items), location);
    }
    case Data::Kind::Map: {
      Data::Map entries;
      for (std::uint64_t left = number(); left > 0 && !atEnd(); --left)
        entries.push_back({std::string(string()), {span(file.id), {}}, yaml(file)});
      return Data::map(std::move(entries), location);
    }
  }
  return Data::null(location);
}

}  // namespace inclint::dbt
