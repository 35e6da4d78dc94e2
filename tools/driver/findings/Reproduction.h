#pragma once

#include <map>
#include <string>

#include "tools/driver/projects/Workspace.h"
#include "tools/report/Report.h"

namespace inclint::cli {

constexpr const char* kDiffersRule = "differs-from-full-refresh";

/// What `lint --verify` learned by running one model.
struct Reproductions {
  std::string verdict;  ///< Empty for a model that is not incremental.
  std::string whyUnsupported;
  std::map<std::string, report::Reproduction> byRule;  ///< For the findings that concern rows.
};

/// Looks for the rows behind each of a model's findings. If the model breaks and no error or warning accounts for
/// that, `differs-from-full-refresh` is added to them. Thread-safe.
Reproductions reproduce(const OpenProject& open, dbt::NodeId model, std::vector<Finding>& findings);

}  // namespace inclint::cli
