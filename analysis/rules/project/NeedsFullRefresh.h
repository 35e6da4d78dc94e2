#pragma once

#include <vector>

#include "analysis/facts/lineage/ProjectFacts.h"
#include "analysis/lint/Finding.h"

namespace inclint::rules {

/// The findings of `needs-full-refresh` for a model of `work`. Unlike other rules, it needs two revisions.
/// Where a backfill is enough, `Finding::backfill` holds its span.
std::vector<Finding> needsFullRefresh(const ProjectFacts& base, const ProjectFacts& work, dbt::NodeId model);

}  // namespace inclint::rules
