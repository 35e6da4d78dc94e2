#pragma once

#include "analysis/facts/ProjectFacts.h"
#include "analysis/rules/Finding.h"

namespace inclint {

/// Runs every rule on a model of any materialization. A finding is kept only if it holds in every outcome of the
/// template's unknown conditions and no other finding supersedes it. Thread-safe.
ModelReport lintModel(const ProjectFacts& project, dbt::NodeId model);

}  // namespace inclint
