#pragma once

#include <string>
#include <vector>

#include "frontend/dbt/Workspace.h"

namespace inclint::dbt {

/// Renders every node in every mode, apart from those whose inputs are as the cache remembers them.
const DependencyGraph& dependencyGraph(const Workspace& workspace);

/// See `Project::affectedModels`.
std::vector<NodeId> modelsAffectedBy(const Workspace& workspace, const std::vector<std::string>& paths);

/// See `Project::modelsAt`.
std::vector<NodeId> modelsWithin(const Workspace& workspace, const std::vector<std::string>& paths);

}  // namespace inclint::dbt
