#pragma once

#include <set>
#include <string>
#include <vector>

#include "tools/driver/changes/ProjectState.h"
#include "tools/driver/findings/Fixes.h"

namespace inclint::cli {

/// Something that fixes did and were not meant to do.
struct SideEffect {
  NodeKey node;
  std::string description;          ///< Follows "it would": "change the SQL of `orders`".
  std::vector<std::string> places;  ///< Of the setting that changed, if that is the effect.
};

/// Fixes made in memory, and what came of them.
struct FixTrial {
  FixedFiles files;
  std::size_t mended = 0;
  std::vector<SideEffect> sideEffects;
};

/// Makes the fixes of some findings of `start`, then those of the findings that they uncover in the same models, and
/// compares the projects with `start`. A fix may remove its finding, change the settings that it names and give its
/// model new parents. New advice counts only where advice fails the run.
FixTrial tryFixes(const std::vector<ProjectSite>& sites, const LintOptions& options, const ProjectState& start,
                  std::set<FindingKey> findings);

}  // namespace inclint::cli
