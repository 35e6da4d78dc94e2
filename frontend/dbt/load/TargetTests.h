#pragma once

#include <set>
#include <string>
#include <string_view>

#include "frontend/dbt/load/ProjectFiles.h"

namespace inclint::dbt {

/// What templates ask of `target.name`. It is read from their text, so a name that is computed is not seen.
struct TargetTests {
  std::set<std::string> names;      ///< Those that it is compared with.
  std::set<std::string> fragments;  ///< Those that are looked for within it, as by `startswith`.
  /// It is also assigned, passed on or used as a key. The names for production that such a file quotes are in `names`.
  bool usedOtherwise = false;
};

TargetTests findTargetTests(std::string_view text);
/// Over the root project and its local packages.
TargetTests findTargetTests(const Invocation& invocation, const Packages& packages, const ProjectFiles& files);

}  // namespace inclint::dbt
