#include "frontend/dbt/load/EncodedYaml.h"

#include <bit>

#include "frontend/basic/Codec.h"
#include "frontend/dbt/YamlScalar.h"

namespace inclint::dbt {
namespace {

Encoder& writeOffsets(Encoder& out, const Location& location) {
  return out.number(location.span.begin).number(location.span.end);
}

Location readOffsets(Decoder& in, const SourceFile& file) {
  const auto begin = static_cast<std::uint32_t>(in.number());
  return {{file.id, begin, static_cast<std::uint32_t>(in.number())}, {}};
}

void writeYaml(Encoder& out, const Data& value) {
  writeOffsets(out.number(static_cast<std::uint64_t>(value.kind())), value.location());
  switch (value.kind()) {
    case Data::Kind::Null:
    case Data::Kind::Unknown: break;
    case Data::Kind::Bool: out.number(value.truthy() ? 1 : 0); break;
    case Data::Kind::Int: out.number(static_cast<std::uint64_t>(value.asInt().value_or(0))); break;
    case Data::Kind::Float: out.number(std::bit_cast<std::uint64_t>(value.asNumber().value_or(0))); break;
    case Data::Kind::String: out.string(value.str()).number(value.isTimestamp() ? 1 : 0); break;
    case Data::Kind::List:
      out.number(value.items().size());
      for (const Data& item : value.items())
        writeYaml(out, item);
      break;
    case Data::Kind::Map:
      out.number(value.entries().size());
      for (const Data::Entry& entry : value.entries())
        writeYaml(writeOffsets(out.string(entry.key), entry.keyLocation), entry.value);
      break;
  }
}

Data readYaml(Decoder& in, const SourceFile& file) {
  const auto kind = static_cast<Data::Kind>(in.number());
  const Location location = readOffsets(in, file);
  switch (kind) {
    case Data::Kind::Null:
    case Data::Kind::Unknown: break;
    case Data::Kind::Bool: return Data::boolean(in.number() != 0, location);
    case Data::Kind::Int: return Data::integer(static_cast<std::int64_t>(in.number()), location);
    case Data::Kind::Float: return Data::real(std::bit_cast<double>(in.number()), location);
    case Data::Kind::String: {
      const std::string_view value = in.string();
      std::optional<MappedScalar> mapped = mapScalar(file, location.span.begin, value);
      Text text = mapped ? std::move(mapped->text) : Text(std::string(value));
      return in.number() != 0 ? Data::timestamp(std::move(text), location) : Data::string(std::move(text), location);
    }
    case Data::Kind::List: {
      Data::List items(in.number());
      for (Data& item : items)
        item = readYaml(in, file);
      return Data::list(std::move(items), location);
    }
    case Data::Kind::Map: {
      Data::Map entries(in.number());
      for (Data::Entry& entry : entries)
        entry = {std::string(in.string()), readOffsets(in, file), readYaml(in, file)};
      return Data::map(std::move(entries), location);
    }
  }
  return Data::null(location);
}

}  // namespace

std::string encodeYaml(const Data& value) {
  Encoder out;
  writeYaml(out, value);
  return out.take();
}

Data decodeYaml(std::string_view bytes, const SourceFile& file) {
  Decoder in(bytes);
  return readYaml(in, file);
}

}  // namespace inclint::dbt
