#pragma once

#include <functional>
#include <set>
#include <string>

#include "tools/host/Overlay.h"

namespace inclint::cli {

struct GitRevision {
  std::string projectFolder;  ///< With links resolved, as git sees it.
  /// The files as the revision had them. What is no part of a project's code stays as it is on disk, so that both sides
  /// have the same: installed packages, profiles and the catalog.
  Overlay files;
  /// Files and folders whose past git does not know, and which therefore also stay as they are: ignored ones, other
  /// repositories, and submodules and links that have changed.
  std::set<std::string> unversioned;
  std::set<std::string> changed;

  /// Whether `files` may show a later state of this file than the revision had.
  bool mayBeNewer(const std::string& path) const;
};

/// Asks `git` how the work tree differs from `ref`, and changes nothing. A branch is taken at its last commit that the
/// work tree has. `isInstalled` tells the files of installed packages. Throws `Failure`, saying what to fetch.
GitRevision readRevision(const std::string& projectFolder, const std::string& ref,
                         const std::function<bool(const std::string&)>& isInstalled);

/// The root of the repository that `folder` is a part of. For a folder that is in none, `folder` itself.
std::string repositoryRoot(const std::string& folder);

}  // namespace inclint::cli
