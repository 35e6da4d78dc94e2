#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace inclint {

std::string_view fileNameOf(std::string_view path);
/// The file's name without its last extension.
std::string_view stemOf(std::string_view path);
/// Whether `path` is `folder` or lies below it.
bool isWithin(std::string_view path, std::string_view folder);
/// The way from `folder` to `path`, with `..` where needed. Both are absolute and normalized.
std::string pathFrom(std::string_view folder, std::string_view path);

/// Python's `fnmatch`: `*`, `?` and `[...]`, where `*` also matches a slash.
bool matchesWildcards(std::string_view pattern, std::string_view text);
/// Whether a pattern matches a path, or a folder above it, part by part. `**` stands for any number of folders.
bool matchesPathOrFolder(std::string_view pattern, std::string_view path);

/// The patterns of a `.dbtignore` file, which are those of `.gitignore`.
class IgnoreRules {
 public:
  explicit IgnoreRules(std::string_view text);

  bool empty() const { return rules_.empty(); }
  /// `path` is that of a file, relative to the project.
  bool ignores(std::string_view path) const;

 private:
  struct Rule {
    std::string pattern;
    bool negated = false;
  };

  std::vector<Rule> rules_;
};

}  // namespace inclint
