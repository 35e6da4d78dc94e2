#pragma once

#include <array>
#include <map>
#include <string>

namespace inclint::cli {

using Environment = std::map<std::string, std::string>;

/// With these git tells a hook where its repository is.
inline constexpr std::array kGitLocationVariables = {"GIT_DIR",        "GIT_WORK_TREE", "GIT_INDEX_FILE",
                                                     "GIT_COMMON_DIR", "GIT_PREFIX",    "GIT_IMPLICIT_WORK_TREE"};

Environment processEnvironment();

/// Leaves out the variables that git, pre-commit and CI services set in whatever they start. They say who is running
/// inclint, and nothing about a run in production.
Environment withoutCallerMarks(Environment variables);

/// A path to this program, which may be a link.
std::string ownExecutable();

}  // namespace inclint::cli
