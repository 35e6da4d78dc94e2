#pragma once

#include <string>
#include <vector>

#include "frontend/dbt/Project.h"

namespace inclint {

/// A key or a value under `meta.inclint` that declares nothing.
struct DeclarationFault {
  Location location;
  std::string key;
  std::string problem;
  std::string remedy;
};

/// The faults in the root project's YAML files and snapshots, and in the `config()` of `models`, each once. It finds
/// those that a stronger layer replaces too. Cannot tell whether a column that a declaration names exists.
std::vector<DeclarationFault> declarationFaults(const dbt::Project& project, const std::vector<dbt::NodeId>& models);

}  // namespace inclint
