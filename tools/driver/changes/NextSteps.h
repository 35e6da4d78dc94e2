#pragma once

#include <vector>

#include "tools/driver/findings/ProjectLint.h"

namespace inclint::cli {

/// The dbt commands that the findings of `needs-full-refresh` call for, in order, quoted for a POSIX shell in the
/// working folder. A finding that a backfill mends also gets its own command, at the end of its help.
std::vector<report::NextStep> nextStepsFor(const dbt::Project& base, const dbt::Project& work, ProjectResult& result);

}  // namespace inclint::cli
