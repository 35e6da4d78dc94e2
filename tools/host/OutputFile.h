#pragma once

#include <functional>
#include <set>
#include <string>
#include <string_view>
#include <utility>

namespace inclint::cli {

/// Guards a path that an option writes to, so that a slip on the command line costs no file. Throws `Failure` if there
/// is a file with content that `isOwnKind` does not accept. `kind` completes "it is not ...".
void requireReplaceable(const std::string& path, std::string_view option, std::string_view kind,
                        const std::function<bool(std::string_view)>& isOwnKind);

/// Names the files that `--out` writes, one for each model. Projects and packages can share a name, and a file system
/// may ignore case.
class FileNamer {
 public:
  FileNamer(std::string folder, std::string extension) : folder_(std::move(folder)), extension_(std::move(extension)) {}

  std::string pathFor(const std::string& model);

 private:
  std::string folder_;
  std::string extension_;
  std::set<std::string> taken_;
};

}  // namespace inclint::cli
