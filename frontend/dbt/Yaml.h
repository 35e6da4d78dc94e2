#pragma once

#include <optional>

#include "frontend/basic/Error.h"
#include "frontend/basic/SourceManager.h"
#include "frontend/dbt/Data.h"

namespace inclint::dbt {

struct YamlDocument {
  Data root;  ///< Null for an empty file, and after an error.
  std::optional<Error> error;
};

/// Reads a file as PyYAML's `safe_load` does: YAML 1.1 scalars, anchors, merge keys, and the last of two equal keys.
/// A value's location covers its quotes or brackets, and the bytes of a string map to those in the file.
/// Keys that are not strings are kept as written. An unreadable file gives its own error.
YamlDocument parseYaml(const SourceFile& file);

}  // namespace inclint::dbt
