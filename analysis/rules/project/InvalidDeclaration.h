#pragma once

#include <vector>

#include "analysis/lint/Finding.h"
#include "frontend/dbt/Project.h"

namespace inclint::rules {

/// The findings belong to files, not to models, because one declaration can serve many.
std::vector<Finding> invalidDeclarations(const dbt::Project& project, const std::vector<dbt::NodeId>& models);

}  // namespace inclint::rules
