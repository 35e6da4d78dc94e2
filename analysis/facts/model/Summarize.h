#pragma once

#include "analysis/facts/lineage/Summary.h"
#include "analysis/facts/query/Runs.h"

namespace inclint {

/// `runs` are those of a usual run of the node: an incremental one, if it has them.
Summary summarize(const dbt::Project& project, dbt::NodeId node, const Runs& runs);

}  // namespace inclint
