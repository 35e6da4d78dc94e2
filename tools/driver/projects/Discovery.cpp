#include "tools/driver/projects/Discovery.h"

#include <algorithm>
#include <array>
#include <map>
#include <optional>

#include "frontend/basic/Format.h"
#include "frontend/basic/Limits.h"
#include "frontend/basic/Memo.h"
#include "frontend/basic/Paths.h"
#include "frontend/basic/Strings.h"
#include "frontend/dbt/InstallFolders.h"
#include "frontend/dbt/Yaml.h"
#include "tools/driver/projects/Settings.h"
#include "tools/host/Failure.h"
#include "tools/host/Files.h"

namespace inclint::cli {
namespace {

constexpr std::array kForeignFolders{"node_modules", "site-packages", "target"};
/// A change to one of these can change the findings of every model of the projects beside or below it.
constexpr std::array kProjectWideFiles{kSettingsFile,      kProjectFile,   "packages.yml",
                                       "dependencies.yml", "profiles.yml", ".dbtignore",
                                       "vars.yml",         ".env",         "dbt_loom.config.yml"};

template <typename Names>
bool isOneOf(std::string_view name, const Names& names) {
  return std::find(names.begin(), names.end(), name) != names.end();
}

bool existsOnDisk(const std::string& path) {
  return diskFileSystem().status(path).has_value();
}

/// It lists folders only where the disk ignores letter case.
std::string spelledAsOnDisk(const std::string& path) {
  const bool ignoresCase = existsOnDisk(lower(path)) && existsOnDisk(upper(path));
  return ignoresCase ? spelledAsListed(diskFileSystem(), workingFolder(), path) : path;
}

void searchBelow(const std::string& folder, int depth, std::vector<std::string>& found) {
  if (existsOnDisk(joinPath(folder, kProjectFile))) {
    found.push_back(folder);
    return;
  }
  std::error_code unreadable;
  for (const DirectoryEntry& entry : diskFileSystem().list(folder, unreadable)) {
    if (depth > 0 && entry.isDirectory && !entry.isLink && !entry.name.starts_with('.') &&
        !isOneOf(entry.name, kForeignFolders) && !dbt::isInstallFolderName(entry.name))
      searchBelow(joinPath(folder, entry.name), depth - 1, found);
  }
}

/// The folders outside its own from which a project takes files.
std::vector<std::string> reachOf(const std::string& projectFolder) {
  SourceManager sources(diskFileSystem());
  const dbt::Data project = dbt::parseYaml(sources.load(joinPath(projectFolder, kProjectFile))).root;
  std::vector<std::string> reach = localPackagesOf(projectFolder);
  for (const char* key : {"model-paths", "macro-paths", "seed-paths", "snapshot-paths"}) {
    for (const dbt::Data& path : project[key].items())
      reach.push_back(joinPath(projectFolder, path.str()));
  }
  return reach;
}

class ProjectFinder {
 public:
  ProjectFinder(const std::string& projectDir, Scope scope) : scope_(scope) {
    if (projectDir.empty())
      return;
    given_ = spelledAsOnDisk(absolutePath(projectDir));
    if (!existsOnDisk(joinPath(*given_, kProjectFile)))
      throw Failure(format("there is no {} in {}", kProjectFile, projectDir));
  }

  void addEverything() {
    for (const std::string& folder : nearby())
      site(folder).whole = true;
  }

  void addOperand(const std::string& operand) {
    if (const std::optional<std::string> path = resolve(operand)) {
      addPath(*path);
    } else if (scope_ == Scope::Named) {
      for (const std::string& folder : nearby())
        site(folder).names.push_back(operand);
    } else {
      throw Failure(format("there is no file or folder {}", operand), "to choose models by name, use `--select`");
    }
  }

  std::vector<ProjectSite> finish() const {
    if (sites_.empty() && nearby().empty())
      throw Failure(format("no dbt project found: there is no {} in, above or below the folder", kProjectFile),
                    "run inclint inside a project, or pass `--project-dir`");
    // A local package has no profile or variables of its own, so it is checked as a part of the project that uses it.
    std::map<std::string, ProjectSite> kept = sites_;
    for (const auto& [folder, ignored] : sites_) {
      if (sites_.size() == 1 || !kept.contains(folder))
        continue;
      for (const std::string& package : localPackagesOf(folder)) {
        if (package != folder)
          kept.erase(package);
      }
    }
    std::vector<ProjectSite> result;
    result.reserve(kept.size());
    for (auto& [folder, found] : kept)
      result.push_back(std::move(found));
    return result;
  }

 private:
  ProjectSite& site(const std::string& folder) { return sites_.try_emplace(folder, ProjectSite{folder}).first->second; }

  const std::vector<std::string>& nearby() const {
    return nearby_.get([&] { return given_ ? std::vector{*given_} : projectsAround(workingFolder()); });
  }

  const std::vector<std::string>& reach(const std::string& folder) {
    return reaches_[folder].get([&] { return reachOf(folder); });
  }

  std::optional<std::string> resolve(const std::string& operand) const {
    for (const std::string& path : {absolutePath(operand), joinPath(given_.value_or(workingFolder()), operand)}) {
      if (existsOnDisk(path))
        return spelledAsOnDisk(path);
    }
    return std::nullopt;
  }

  void addPath(std::string path) {
    if (scope_ == Scope::Affected && isOneOf(fileNameOf(path), kProjectWideFiles))
      path = parentOf(path);
    std::vector<std::string> owners = given_ ? nearby() : projectsAround(path);
    if (owners.empty() || scope_ == Scope::Affected) {
      for (const std::string& folder : nearby()) {
        const auto overlaps = [&](const std::string& reached) {
          return isWithin(path, reached) || isWithin(reached, path);
        };
        if (!isOneOf(folder, owners) && std::any_of(reach(folder).begin(), reach(folder).end(), overlaps))
          owners.push_back(folder);
      }
    }
    for (const std::string& folder : owners) {
      site(folder).whole |= isWithin(folder, path);
      site(folder).paths.push_back(path);
    }
  }

  Scope scope_;
  std::optional<std::string> given_;
  Memo<std::vector<std::string>> nearby_;
  std::map<std::string, Memo<std::vector<std::string>>> reaches_;
  std::map<std::string, ProjectSite> sites_;
};

}  // namespace

std::vector<ProjectSite> findProjects(const std::string& projectDir, const std::vector<std::string>& operands,
                                      Scope scope) {
  ProjectFinder finder(projectDir, scope);
  if (operands.empty())
    finder.addEverything();
  for (const std::string& operand : operands)
    finder.addOperand(operand);
  return finder.finish();
}

std::vector<ProjectSite> projectsNearby(const std::string& projectDir) {
  if (projectDir.empty() && projectsAround(workingFolder()).empty())
    return {};
  return findProjects(projectDir, {}, Scope::Affected);
}

std::vector<std::string> projectsAround(const std::string& folder) {
  if (const std::optional<std::string> above = nearestFolderWith(kProjectFile, folder))
    return {*above};
  std::vector<std::string> found;
  searchBelow(folder, limits::kProjectSearchDepth, found);
  return found;
}

std::optional<std::string> projectOfFile(const std::string& path, const std::vector<std::string>& nearby) {
  std::optional<std::string> above = nearestFolderWith(kProjectFile, parentOf(path));
  while (above && dbt::isInstallFolderName(fileNameOf(parentOf(*above))))
    above = nearestFolderWith(kProjectFile, parentOf(*above));
  const auto holdsFile = [&](const std::string& reached) { return isWithin(path, reached); };
  for (const std::string& folder : nearby) {
    if (above ? isOneOf(*above, localPackagesOf(folder)) : std::ranges::any_of(reachOf(folder), holdsFile))
      return folder;
  }
  return above;
}

std::vector<std::string> localPackagesOf(const std::string& projectFolder) {
  SourceManager sources(diskFileSystem());
  std::vector<std::string> folders;
  for (const char* name : {"packages.yml", "dependencies.yml"}) {
    const dbt::Data file = dbt::parseYaml(sources.load(joinPath(projectFolder, name))).root;
    for (const dbt::Data& package : file["packages"].items()) {
      if (package["local"].isString())
        folders.push_back(joinPath(projectFolder, package["local"].str()));
    }
  }
  return folders;
}

}  // namespace inclint::cli
