#pragma once

#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "tools/driver/projects/Workspace.h"

namespace inclint::cli {

/// Refuses a command line under which nothing, or less than was meant, would be looked at: a name that matches nothing
/// in any project, selectors that leave no model, or no model folder. Paths under `Scope::Affected` may well affect no
/// model, for a hook passes whatever was staged.
class ScopeCheck {
 public:
  ScopeCheck(ProjectOptions options, Scope scope) : options_(std::move(options)), scope_(scope) {}

  /// Takes each project of the run. Throws `Failure` if its `model-paths` name only folders that do not exist.
  void add(const OpenProject& open);
  /// Throws `Failure`. It may open the projects that the paths left out, where a name could still match.
  void finish();

 private:
  void noteUnmatched(const OpenProject& open);
  void rejectUnmatched();

  ProjectOptions options_;
  Scope scope_;
  std::set<std::string> folders_;
  std::optional<std::vector<std::string>> unmatched_;  ///< In every project so far.
  std::vector<std::string> modelNames_;                ///< For a suggestion.
  bool anyBroken_ = false;
  bool anyModel_ = false;
  bool anyModelFolder_ = false;
};

}  // namespace inclint::cli
