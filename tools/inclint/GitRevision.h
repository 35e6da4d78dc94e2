#pragma once

#include <string>

#include "tools/inclint/Overlay.h"

namespace inclint::cli {

struct GitRevision {
  std::string projectFolder;  ///< With links resolved, as git sees it.
  /// The files as the revision had them. What is no part of a project's code stays as it is on disk, so that both sides
  /// have the same: installed packages, profiles and the catalog.
  Overlay files;
};

/// Asks `git` how the work tree differs from `ref`, and changes nothing. Throws `Failure`, saying what to fetch.
GitRevision readRevision(const std::string& projectFolder, const std::string& ref);

}  // namespace inclint::cli
