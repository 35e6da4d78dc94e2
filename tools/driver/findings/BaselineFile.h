#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "tools/driver/findings/ProjectLint.h"
#include "tools/report/Baseline.h"

namespace inclint::cli {

/// Throws `Failure` if the file cannot be read or is no baseline.
std::vector<report::BaselineEntry> loadBaseline(const std::string& path);

/// The entries whose findings this run would have seen, and did not.
std::vector<report::BaselineEntry> staleEntries(const std::vector<report::BaselineEntry>& baseline,
                                                const ProjectResult& result, const LintOptions& options);

struct SavedBaseline {
  std::size_t findings = 0;
  std::string replacedBecause;  ///< Why the old file's entries could not be kept, if so.
};

/// Moves the findings to the file, advice only if it is asked for. The file keeps its entries for the projects, models
/// and rules that this run left out.
SavedBaseline saveBaseline(const std::string& path, std::vector<ProjectResult>& results, const LintOptions& options);

}  // namespace inclint::cli
