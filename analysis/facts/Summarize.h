#pragma once

#include "analysis/facts/Runs.h"
#include "analysis/facts/Summary.h"

namespace inclint {

/// `runs` are those of a usual run of the node: an incremental one, if it has them.
Summary summarize(const dbt::Project& project, dbt::NodeId node, const Runs& runs);

}  // namespace inclint
