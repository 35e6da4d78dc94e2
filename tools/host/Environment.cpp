#include "tools/host/Environment.h"

#include <algorithm>
#include <string_view>

#ifdef _WIN32
#include <cstdlib>
#else
extern "C" char** environ;
#endif

#ifdef __APPLE__
#include <mach-o/dyld.h>
#elif defined(_WIN32)
#include <windows.h>
#endif

namespace inclint::cli {
namespace {

constexpr auto kCallerMarks = std::to_array<std::string_view>(
    {"PRE_COMMIT", "GIT_EDITOR", "GIT_EXEC_PATH", "GIT_CONFIG_PARAMETERS", "GIT_REFLOG_ACTION", "CI", "GITHUB_ACTIONS",
     "GITLAB_CI", "CIRCLECI", "BUILDKITE", "TF_BUILD"});
constexpr auto kCallerPrefixes = std::to_array<std::string_view>({"PRE_COMMIT_", "GIT_AUTHOR_", "GIT_COMMITTER_"});

bool isCallerMark(const std::string& name) {
  return std::ranges::count(kCallerMarks, name) > 0 || std::ranges::count(kGitLocationVariables, name) > 0 ||
         std::ranges::any_of(kCallerPrefixes, [&](std::string_view prefix) { return name.starts_with(prefix); });
}

}  // namespace

Environment processEnvironment() {
  Environment variables;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string_view text = *entry;
    const std::size_t equals = text.find('=');
    variables.emplace(text.substr(0, equals), text.substr(equals + 1));
  }
  return variables;
}

Environment withoutCallerMarks(Environment variables) {
  std::erase_if(variables, [](const auto& variable) { return isCallerMark(variable.first); });
  return variables;
}

std::string ownExecutable() {
#ifdef __APPLE__
  std::array<char, 4096> path{};
  std::uint32_t size = path.size();
  _NSGetExecutablePath(path.data(), &size);
  return path.data();
#elif defined(_WIN32)
  std::array<char, 4096> path{};
  GetModuleFileNameA(nullptr, path.data(), static_cast<DWORD>(path.size()));
  return path.data();
#else
  return "/proc/self/exe";
#endif
}

}  // namespace inclint::cli
