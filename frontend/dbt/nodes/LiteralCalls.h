#pragma once

#include <initializer_list>
#include <string_view>

#include "frontend/basic/SourceManager.h"
#include "frontend/basic/Text.h"

namespace inclint::dbt {

/// A template that makes the calls of `prefix` + name that are written in a file, and nothing else. It serves for
/// Python models, whose literals Jinja reads alike, and for templates that cannot be run. Strings are not searched, and
/// nor are Python's comments if `isPython`.
Text literalCalls(const SourceFile& file, std::string_view prefix, std::initializer_list<std::string_view> names,
                  bool isPython);

}  // namespace inclint::dbt
