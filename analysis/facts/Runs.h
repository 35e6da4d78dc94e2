#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "analysis/facts/Statement.h"

namespace inclint {

/// One rendering of a model: its first build or an incremental run.
struct Run {
  dbt::Rendering rendering;
  /// Exactly one of these two is set.
  std::unique_ptr<Statement> statement;
  std::optional<ir::BindError> error;
};

/// A `dbt::RenderResult` with its SQL bound.
struct Runs {
  std::vector<Run> all;
  std::optional<dbt::Failure> failure;
  bool truncated = false;
  dbt::Trace inputs;
};

Runs renderAndBind(const dbt::Project& project, dbt::NodeId model, dbt::Mode mode);

}  // namespace inclint
