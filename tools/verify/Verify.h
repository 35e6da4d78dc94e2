#pragma once

#include <functional>
#include <string>

#include "analysis/facts/lineage/ProjectFacts.h"
#include "tools/verify/Trial.h"
#include "tools/verify/Verification.h"

namespace inclint::verify {

/// Turns an absolute path into the one that reports show.
using ShowPath = std::function<std::string(const std::string&)>;

/// Runs an enabled incremental model through each scenario, and compares its table with its full query. Where a
/// template has unknown conditions, a verdict must hold in every outcome. Thread-safe.
Verification verifyModel(const ProjectFacts& facts, dbt::NodeId model, const Settings& settings,
                         const ShowPath& showPath);

}  // namespace inclint::verify
