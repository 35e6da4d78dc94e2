#include "tools/driver/runs/LintRun.h"

#include <set>
#include <utility>

#include "frontend/basic/Format.h"
#include "tools/driver/changes/BaseProject.h"
#include "tools/driver/changes/NextSteps.h"
#include "tools/driver/findings/Acceptance.h"
#include "tools/driver/findings/BaselineFile.h"
#include "tools/driver/projects/ScopeCheck.h"
#include "tools/host/Files.h"

namespace inclint::cli {
namespace {

std::string sourceName(dbt::Target::Source source) {
  using Source = dbt::Target::Source;
  switch (source) {
    case Source::None: return "none";
    case Source::Given: return "given";
    case Source::Environment: return "environment";
    case Source::Profile: return "profile";
    case Source::Templates: return "templates";
    case Source::Default: return "default";
  }
  return "none";
}

/// Only the models that have findings now need to be linted as they were.
std::vector<report::BaselineEntry> findingsAtBase(const BaseProject& revision, const OpenProject& work,
                                                  const ProjectResult& result, const LintOptions& options) {
  const OpenProject& base = *revision.open();
  std::set<dbt::NodeId> models;
  for (const Reported& finding : result.findings) {
    if (!finding.model)
      continue;
    if (const auto old = base.project().findNode(work.project().node(*finding.model).uniqueId()))
      models.insert(*old);
  }
  const ProjectResult before = lintProject(base, {models.begin(), models.end()}, options, nullptr);
  std::vector<report::BaselineEntry> entries;
  for (const Reported& finding : before.findings) {
    if (!revision.mayBeNew(finding))
      entries.push_back(entryFor(before, finding));
  }
  return entries;
}

class LintRunner {
 public:
  explicit LintRunner(const LintOptions& options) : options_(options) {}

  void lint(const OpenProject& open) {
    if (open.error()) {
      run_.projects.push_back(lintProject(open, {}, options_, nullptr));
      return;
    }
    std::optional<BaseProject> baseProject;
    const OpenProject* base =
        options_.base.empty() ? nullptr : baseProject.emplace(open, options_.base, options_.project).open();
    ProjectResult& result = run_.projects.emplace_back(lintProject(open, open.models(), options_, base));
    const dbt::Target& target = open.project().target();
    run_.targets.push_back({result.project, target.name, sourceName(target.source)});
    if (std::optional<std::string> doubt = doubtAboutTarget(open.project()))
      run_.warnings.push_back(std::move(*doubt));
    applyBaseline(result, baselinePath(open.settings()));
    if (base == nullptr)
      return;
    run_.accepted +=
        removeAccepted(result.findings, findingsAtBase(*baseProject, open, result, options_), "the base revision");
    for (report::NextStep& step : nextStepsFor(base->project(), open.project(), result))
      run_.nextSteps.push_back(std::move(step));
  }

  LintRun take() { return std::move(run_); }

 private:
  /// Empty for none. The file that `.inclint.yml` names need not have been written yet.
  std::string baselinePath(const Settings& settings) const {
    if (!options_.baseline.empty())
      return absolutePath(options_.baseline);
    const bool wanted = !options_.noBaseline && options_.writeBaseline.empty();
    return wanted && diskFileSystem().status(settings.baseline) ? settings.baseline : "";
  }

  void applyBaseline(ProjectResult& result, const std::string& path) {
    if (path.empty())
      return;
    const std::vector<report::BaselineEntry> baseline = loadBaseline(path);
    for (report::BaselineEntry& entry : staleEntries(baseline, result, options_))
      run_.stale[path].push_back(std::move(entry));
    run_.accepted += removeAccepted(result.findings, baseline, "the baseline");
  }

  const LintOptions& options_;
  LintRun run_;
};

}  // namespace

LintRun lintProjects(const std::vector<ProjectSite>& sites, const LintOptions& options, const FileSystem* files) {
  std::unique_ptr<const OpenProject> last;
  LintRunner runner(options);
  ScopeCheck check(options.project, Scope::Affected);
  for (const ProjectSite& site : sites) {
    last.reset();
    last = std::make_unique<OpenProject>(site, options.project, Scope::Affected, files);
    check.add(*last);
    runner.lint(*last);
    last->saveCache();
  }
  check.finish();
  LintRun run = runner.take();
  run.lastProject = std::move(last);
  return run;
}

}  // namespace inclint::cli
