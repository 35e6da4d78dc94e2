#pragma once

#include <string_view>
#include <vector>

#include "frontend/dbt/Workspace.h"

namespace inclint::dbt {

/// The tests, analyses and run hooks, which `graph.nodes` lists beside the nodes that inclint reads. Each is a map of
/// the fields that are known. The name and the id of a generic test end in a hole.
const std::vector<Data>& otherNodes(const Workspace& workspace);

/// Whether a properties file has entries in a section such as `exposures`.
bool hasSection(const Workspace& workspace, std::string_view section);

}  // namespace inclint::dbt
