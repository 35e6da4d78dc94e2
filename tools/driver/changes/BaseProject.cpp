#include "tools/driver/changes/BaseProject.h"

#include <algorithm>
#include <set>

#include "frontend/basic/Paths.h"
#include "tools/host/Files.h"

namespace inclint::cli {

BaseProject::BaseProject(const OpenProject& work, const std::string& ref, ProjectOptions options)
    : revision_(
          readRevision(work.site().folder, ref, [&](const std::string& path) { return !work.isEditable(path); })) {
  if (!revision_.files.status(joinPath(revision_.projectFolder, kProjectFile)))
    return;
  options.adapter = work.project().adapter();
  options.target = work.project().target().name;
  open_.emplace(ProjectSite{revision_.projectFolder, /*whole=*/true}, options, Scope::Affected, &revision_.files);
}

bool BaseProject::mayBeNew(const Reported& finding) const {
  const auto mayBeNewer = [&](const std::string& path) {
    return open()->isEditable(path) && revision_.mayBeNewer(path);
  };
  return mayBeNewer(absolutePath(finding.diagnostic.primary.place.path)) ||
         (finding.model && mayBeNewer(open()->project().node(*finding.model).path));
}

std::vector<dbt::NodeId> BaseProject::affectedModels(const OpenProject& work) const {
  const auto isSettings = [](const std::string& path) { return fileNameOf(path) == kSettingsFile; };
  if (open() == nullptr || std::ranges::any_of(revision_.changed, isSettings))
    return work.project().models();
  std::vector<std::string> paths;
  for (const std::set<std::string>* group : {&revision_.changed, &revision_.unversioned}) {
    for (const std::string& real : *group) {
      if (std::string path = joinPath(work.site().folder, relativePath(real, revision_.projectFolder));
          work.isEditable(path))
        paths.push_back(std::move(path));
    }
  }
  const std::vector<dbt::NodeId> now = work.project().affectedModels(paths);
  std::set<dbt::NodeId> models(now.begin(), now.end());
  // Only the revision knows what a file did that is gone, or that no longer mentions a model.
  const dbt::Project& before = open()->project();
  for (const dbt::NodeId old : before.affectedModels({revision_.changed.begin(), revision_.changed.end()})) {
    if (const std::optional<dbt::NodeId> same = work.project().findNode(before.node(old).uniqueId()))
      models.insert(*same);
  }
  return {models.begin(), models.end()};
}

}  // namespace inclint::cli
