#pragma once

#include <string_view>
#include <vector>

#include "frontend/dbt/Project.h"

namespace inclint {

/// A config key that nothing reads, and the setting that it stands for.
struct Misspelling {
  const dbt::Setting* setting = nullptr;
  std::string_view meant;
  /// The key is a slip of the pen, and renaming it cannot collide with the real setting. Otherwise it is another
  /// tool's word for the setting, or both are there.
  bool renameIsSafe = false;
};

/// Cannot see that a package which is not installed reads a key, or that a macro reads it under a computed name.
std::vector<Misspelling> misspellings(const dbt::Project& project, dbt::NodeId model);

/// The model's `materialized`, if its value is a slip for `incremental` that names no materialization. Otherwise null.
const dbt::Setting* misspelledMaterialization(const dbt::Project& project, dbt::NodeId model);

}  // namespace inclint
