#pragma once

#include <string>
#include <vector>

#include "tools/inclint/ProjectLint.h"
#include "tools/report/Baseline.h"

namespace inclint::cli {

/// Throws `Failure` if the file cannot be read or is no baseline.
std::vector<report::BaselineEntry> loadBaseline(const std::string& path);

/// The entries whose findings this run would have seen, and did not.
std::vector<report::BaselineEntry> staleEntries(const std::vector<report::BaselineEntry>& baseline,
                                                const ProjectResult& result, const LintOptions& options);

/// Writes the findings to the file, and keeps its entries for the projects, models and rules that this run left out.
void saveBaseline(const std::string& path, const std::vector<ProjectResult>& results, const LintOptions& options);

}  // namespace inclint::cli
