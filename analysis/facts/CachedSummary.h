#pragma once

#include "analysis/facts/Summary.h"

namespace inclint {

/// The node's summary from the project's cache, or else from `runs`. Without those, the node is rendered.
Summary cachedSummary(const dbt::Project& project, dbt::NodeId node, const Runs* runs);
bool hasCachedSummary(const dbt::Project& project, dbt::NodeId node);

}  // namespace inclint
