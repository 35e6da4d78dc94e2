#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "analysis/facts/query/Spellings.h"
#include "analysis/facts/query/Statement.h"

namespace inclint {

/// One rendering of a model: its first build or an incremental run. For use by one thread.
class Run {
 public:
  /// `similar` is another rendering of the model, which may save binding this one.
  Run(const dbt::Project& project, dbt::NodeId model, dbt::Rendering rendering, const Statement* similar);
  /// A rendering that is refused.
  Run(const dbt::Project& project, dbt::NodeId model, dbt::Rendering rendering, ir::BindError error);

  const dbt::Rendering& rendering() const { return rendering_; }
  const std::optional<ir::BindError>& error() const { return error_; }
  /// Null after an error.
  Statement* statement() const;
  /// The tests of its filters and joins. Null after an error.
  const Spellings* tests() const;
  /// It is `similar` with other filters, and does not read the model's own table. It is bound only for `statement`.
  bool isRefiltered() const { return refiltered_; }

 private:
  const dbt::Project* project_;
  dbt::NodeId model_;
  dbt::Rendering rendering_;
  bool refiltered_ = false;
  mutable std::unique_ptr<Statement> statement_;
  mutable std::optional<ir::BindError> error_;
  mutable std::optional<Spellings> tests_;
};

/// A `dbt::RenderResult` with its SQL bound.
struct Runs {
  std::vector<Run> all;
  std::optional<dbt::Failure> failure;
  bool truncated = false;
  dbt::Trace trace;
};

/// `others` are the model's runs in the other mode, if they are at hand.
Runs renderAndBind(const dbt::Project& project, dbt::NodeId model, dbt::Mode mode, const Runs* others = nullptr);

}  // namespace inclint
