#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <utility>

#include "frontend/basic/Error.h"
#include "frontend/basic/SourceManager.h"
#include "frontend/dbt/Data.h"

namespace inclint::dbt {

struct YamlDocument {
  Data root;  ///< Null for an empty file, and after an error.
  std::optional<Error> error;
  /// The aliases that are items of lists, by the start of the list and the position in it.
  std::map<std::pair<std::uint32_t, std::size_t>, Span> aliases;

  /// Where an item stands in its list. For an alias this differs from the item's location, which is its anchor's.
  Span placeOfItem(const Data& list, std::size_t index) const;
};

/// Reads a file as PyYAML's `safe_load` does: YAML 1.1 scalars, anchors, merge keys, and the last of two equal keys.
/// A value's location covers its quotes or brackets, and the bytes of a string map to those in the file.
/// Keys that are not strings are kept as written. An unreadable file gives its own error.
YamlDocument parseYaml(const SourceFile& file);

}  // namespace inclint::dbt
