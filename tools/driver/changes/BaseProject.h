#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tools/driver/findings/ProjectLint.h"
#include "tools/host/GitRevision.h"

namespace inclint::cli {

/// The same project at the revision of `--base`.
class BaseProject {
 public:
  /// Throws `Failure` if git does not have the revision.
  BaseProject(const OpenProject& work, const std::string& ref, ProjectOptions options);

  /// Null if the revision did not have the project, or had it broken.
  const OpenProject* open() const { return open_ && !open_->error() ? &*open_ : nullptr; }

  /// Whether a finding of `open` rests on a file of the user's whose past is not known, such as a generated model.
  bool mayBeNew(const Reported& finding) const;

  /// The models of `work` that the changes since the revision can affect. Sorted.
  std::vector<dbt::NodeId> affectedModels(const OpenProject& work) const;

 private:
  GitRevision revision_;
  std::optional<OpenProject> open_;
};

}  // namespace inclint::cli
