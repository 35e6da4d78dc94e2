#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <vector>

#include "tools/driver/changes/ProjectState.h"
#include "tools/driver/findings/Fixes.h"

namespace inclint::cli {

struct CheckedFixes {
  FixedFiles files;  ///< With exactly the edits of a trial that had no side effect.
  std::size_t mended = 0;
  std::map<FindingKey, std::string> refusals;  ///< Why not: "it would change the SQL of `orders`".
};

/// Makes, in memory, those fixes of the reported findings that `tryFixes` finds to have no side effect. `reported` has
/// a result for each site. Fixes are tried together, and the number of trials is bounded however many there are.
CheckedFixes checkFixes(const std::vector<ProjectSite>& sites, const LintOptions& options,
                        const std::vector<ProjectResult>& reported);

}  // namespace inclint::cli
