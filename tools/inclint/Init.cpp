#include <set>
#include <utility>

#include "frontend/basic/Format.h"
#include "frontend/basic/Strings.h"
#include "tools/inclint/Commands.h"
#include "tools/inclint/Console.h"
#include "tools/inclint/Files.h"
#include "tools/inclint/Workspace.h"

namespace inclint::cli {
namespace {

constexpr const char* kSettingsTemplate = R"(# Settings for inclint. `inclint rules` lists the rules.
{}

# The target that production runs with, for templates that test `target.name`.
{}

# Findings that the team has accepted. `inclint lint --write-baseline FILE` writes them.
baseline: .inclint-baseline.json

# Variables that a scheduler passes with --vars.
# runtime-vars: [run_date]

# error, warning, advice or off, for the whole project or for some paths.
# rules:
#   short-lookback: warning
# overrides:
#   - paths: [models/legacy]
#     rules:
#       missing-unique-key: advice
)";

constexpr const char* kSnippets =
    R"(# To start from today's findings and fail only on new ones, run this and commit the file:
inclint lint --write-baseline {}

# .pre-commit-config.yaml, with inclint on the PATH:
repos:
  - repo: local
    hooks:
      - id: inclint
        name: inclint
        entry: inclint lint
        language: system
        files: \.(sql|py|csv|ya?ml|dbtignore)$
        require_serial: true

# A GitHub Actions step, after checking out and installing inclint:
      - run: inclint lint --format github

# .gitlab-ci.yml, with inclint installed in the image:
inclint:
  script: inclint lint --format gitlab --output inclint.json
  artifacts:
    when: always
    reports:
      codequality: inclint.json
)";

constexpr const char* kUnsetAdapter = "# adapter: unset, so profiles.yml decides";

/// The adapter that all the projects use, or a comment that says why there is none.
std::string adapterLine(const std::vector<ProjectSite>& sites, const ProjectOptions& options) {
  std::set<std::optional<Adapter>> adapters;
  for (const ProjectSite& site : sites) {
    SourceManager sources(diskFileSystem());
    adapters.insert(options.adapter ? options.adapter
                                    : dbt::profileAdapter(sources, profileOptions(site.folder, options, {})));
  }
  if (adapters.contains(std::nullopt))
    tell("warning", format("no profile names the adapter; run `inclint init --adapter NAME` with {}",
                           quotedList(adapterNames(), "or")));
  if (adapters.size() == 1 && *adapters.begin())
    return format("adapter: {}", nameOf(**adapters.begin()));
  return kUnsetAdapter;
}

/// The target that is given, or that all the projects show to be production. The file is shared, so `DBT_TARGET` and a
/// profile's default, which are one person's, are not written.
std::string targetLine(const std::vector<ProjectSite>& sites, const ProjectOptions& options) {
  std::set<std::string> names;
  for (const ProjectSite& site : sites) {
    SourceManager sources(diskFileSystem());
    dbt::ProjectOptions shared = profileOptions(site.folder, options, {});
    shared.environment.erase("DBT_TARGET");
    const dbt::Target target = dbt::targetOf(sources, std::move(shared));
    names.insert(target.source == dbt::Target::Source::Default ? "" : target.name);
  }
  if (names.size() != 1 || names.begin()->empty())
    return "# target: prod";
  return format("target: '{}'", replaceAll(*names.begin(), "'", "''"));
}

/// Changes a file that is already there only to fill in the adapter that an earlier `init` could not find.
void completeSettings(const std::string& path, std::optional<Adapter> adapter) {
  std::error_code error;
  const std::string text = diskFileSystem().read(path, error);
  if (!adapter || loadSettings(parentOf(path)).adapter || text.find(kUnsetAdapter) == std::string::npos) {
    tell("note", format("{} is already there, and is left as it is", shownPath(path)));
    return;
  }
  writeAtomically(path, replaceAll(text, kUnsetAdapter, format("adapter: {}", nameOf(*adapter))));
  tell("note", format("set the adapter in {}", shownPath(path)));
}

}  // namespace

ExitCode runInit(const InitOptions& options) {
  const ProjectOptions& project = options.project;
  const std::vector<ProjectSite> sites = findProjects(project.projectDir, {}, Scope::Named);
  const std::string folder = sites.size() == 1 ? sites.front().folder : workingFolder();
  const std::optional<std::string> existing = nearestFolderWith(kSettingsFile, folder);
  const std::string path = joinPath(existing.value_or(folder), kSettingsFile);
  if (existing) {
    completeSettings(path, project.adapter);
  } else {
    writeAtomically(path, format(kSettingsTemplate, adapterLine(sites, project), targetLine(sites, project)));
    tell("note", format("wrote {}", shownPath(path)));
  }
  const std::string baseline = loadSettings(folder).baseline;
  print(format(kSnippets,
               baseline.empty() ? ".inclint-baseline.json" : report::printable(quotedForShell(shownPath(baseline)))));
  return ExitCode::Clean;
}

}  // namespace inclint::cli
