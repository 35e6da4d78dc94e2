#pragma once

#include <string>
#include <string_view>

#include "frontend/basic/SourceManager.h"
#include "frontend/dbt/Data.h"

namespace inclint::dbt {

/// A compact form of a value from `parseYaml`. It has only offsets, so it must be decoded with the same file.
std::string encodeYaml(const Data& value);
Data decodeYaml(std::string_view bytes, const SourceFile& file);

}  // namespace inclint::dbt
