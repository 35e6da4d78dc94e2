#include <algorithm>

#include "frontend/basic/Format.h"
#include "tools/inclint/Acceptance.h"
#include "tools/inclint/BaselineFile.h"
#include "tools/inclint/CheckedFixes.h"
#include "tools/inclint/Commands.h"
#include "tools/inclint/Console.h"
#include "tools/inclint/Failure.h"
#include "tools/inclint/Files.h"
#include "tools/inclint/GitRevision.h"
#include "tools/inclint/LintRun.h"
#include "tools/inclint/OutputFile.h"
#include "tools/inclint/Rules.h"
#include "tools/inclint/Version.h"
#include "tools/report/Formats.h"
#include "tools/report/Recognize.h"

namespace inclint::cli {
namespace {

constexpr std::size_t kStaleEntriesShown = 10;

/// Comes before any work, so that a refusal leaves every file as it was.
void checkOutputPaths(const LintOptions& options) {
  if (!options.output.empty())
    requireReplaceable(absolutePath(options.output), "--output", "a report of inclint's", report::isReport);
  if (options.writeBaseline.empty())
    return;
  const std::string baseline = absolutePath(options.writeBaseline);
  requireReplaceable(baseline, "--write-baseline", "a baseline", report::isBaseline);
  if (!options.output.empty() && realPath(absolutePath(options.output)) == realPath(baseline))
    throw Failure("`--output` would overwrite the file of `--write-baseline`");
}

/// Writes or shows the fixes. After writing them, `run` holds the findings that remain.
void fixProjects(const std::vector<ProjectSite>& sites, const LintOptions& options, LintRun& run) {
  const CheckedFixes fixed = checkFixes(sites, options, run.projects);
  if (options.diff) {
    print(fixed.files.diff());
    if (const std::string folder = fixed.files.commonFolder(); folder != workingFolder())
      tell("note", format("apply the patch in `{}`", shownPath(folder)));
  } else if (fixed.mended > 0) {
    fixed.files.write();
    run = lintProjects(sites, options, &fixed.files);
  }
  for (std::size_t i = 0; i < sites.size(); ++i) {
    for (Reported& finding : run.projects[i].findings) {
      report::Diagnostic& it = finding.diagnostic;
      if (const auto refusal = fixed.refusals.find(keyOf(sites[i], finding)); refusal != fixed.refusals.end()) {
        it.fixable = false;
        tell("note", format("{}:{}: `{}` in `{}` is not fixed, because {}", it.primary.place.path,
                            it.primary.place.begin.line, it.rule, it.model, refusal->second));
      }
    }
  }
  tell("note", format("{} {} in {}", options.diff ? "`--fix` would mend" : "fixed",
                      report::counted(fixed.mended, "finding"), report::counted(fixed.files.fileCount(), "file")));
}

void tellOfStaleEntries(const LintRun& run) {
  for (const auto& [path, entries] : run.stale) {
    for (std::size_t index = 0; index < std::min(entries.size(), kStaleEntriesShown); ++index) {
      const report::BaselineEntry& entry = entries[index];
      tell("note", format("the baseline's `{}` in `{}` is gone", entry.rule,
                          entry.model.empty() ? entry.project : entry.model));
    }
    tell("note", format("{0} no longer needed; `inclint lint --write-baseline {1}` updates the baseline",
                        entries.size() == 1 ? "1 entry is" : format("{} entries are", entries.size()),
                        quotedForShell(shownPath(path))));
  }
}

report::Report reportOf(LintRun run) {
  report::Report report{
      .nextSteps = std::move(run.nextSteps), .accepted = run.accepted, .targets = std::move(run.targets)};
  for (ProjectResult& project : run.projects) {
    keepWorstInstances(project.findings);
    report.diagnostics.reserve(report.diagnostics.size() + project.findings.size());
    for (Reported& finding : project.findings)
      report.diagnostics.push_back(std::move(finding.diagnostic));
    report.models.insert(report.models.end(), project.models.begin(), project.models.end());
  }
  report::sort(report);
  return report;
}

/// For the formats that a dashboard shows in full.
report::Report withAdviceIfAsked(report::Report report, const LintOptions& options) {
  if (!options.showsAdvice())
    std::erase_if(report.diagnostics, [](const report::Diagnostic& it) { return it.severity == Severity::Advice; });
  return report;
}

/// GitHub and GitLab look for a path from the root of the repository, wherever the job ran.
report::Report withRepositoryPaths(report::Report report) {
  const std::string root = repositoryRoot(workingFolder());
  if (root == workingFolder())
    return report;
  const auto move = [&](std::string& path) { path = relativePath(absolutePath(path), root); };
  const auto moveAll = [&](report::Annotation& annotation) {
    move(annotation.place.path);
    if (annotation.call)
      move(annotation.call->path);
  };
  for (report::Diagnostic& diagnostic : report.diagnostics) {
    moveAll(diagnostic.primary);
    std::ranges::for_each(diagnostic.labels, moveAll);
  }
  for (report::ModelRow& model : report.models)
    move(model.path);
  return report;
}

std::string render(const report::Report& report, LintFormat kind, const LintOptions& options, report::Palette palette) {
  switch (kind) {
    case LintFormat::Text: return report::asText(report, {palette, options.showsAdvice(), options.requireAnalyzed});
    case LintFormat::Json: return report::asJson(report);
    case LintFormat::Sarif:
      return report::asSarif(withAdviceIfAsked(withRepositoryPaths(report), options), describeRules(), version());
    case LintFormat::GitHub: return report::asGitHub(withRepositoryPaths(report), options.showsAdvice());
    case LintFormat::GitLab: return report::asGitLab(withAdviceIfAsked(withRepositoryPaths(report), options));
  }
  return {};
}

void emit(const report::Report& report, const LintOptions& options) {
  if (!options.output.empty())
    writeAtomically(absolutePath(options.output), render(report, options.format, options, report::Palette()));
  const LintFormat shown = options.output.empty() ? options.format : LintFormat::Text;
  if (!options.diff)
    print(render(report, shown, options, outputPalette()));
  if (options.diff || shown == LintFormat::GitHub)
    tell("inclint", report::closingLine(report, options.showsAdvice()));
}

bool failsGate(const report::Report& report, const LintOptions& options) {
  const auto isSevere = [&](const report::Diagnostic& it) { return options.failOn && it.severity >= *options.failOn; };
  const auto isUnanalyzed = [](const report::ModelRow& model) {
    return model.status == ModelStatus::Partial || model.status == ModelStatus::Failed;
  };
  return std::any_of(report.diagnostics.begin(), report.diagnostics.end(), isSevere) ||
         (options.requireAnalyzed && std::any_of(report.models.begin(), report.models.end(), isUnanalyzed));
}

void acceptAll(LintRun& run, const LintOptions& options) {
  run.accepted += saveBaseline(absolutePath(options.writeBaseline), run.projects, options);
  tell("note", format("wrote {} to {}", report::counted(run.accepted, "finding"), options.writeBaseline));
}

}  // namespace

ExitCode runLint(const LintOptions& options) {
  checkOutputPaths(options);
  const std::vector<ProjectSite> sites =
      findProjects(options.project.projectDir, options.project.operands, Scope::Affected);
  LintRun run = lintProjects(sites, options, nullptr);
  for (const std::string& warning : run.warnings)
    tell("warning", warning);
  if (options.fix || options.diff)
    fixProjects(sites, options, run);
  if (!options.writeBaseline.empty())
    acceptAll(run, options);
  tellOfStaleEntries(run);
  const report::Report report = reportOf(std::move(run));
  emit(report, options);
  return failsGate(report, options) ? ExitCode::Findings : ExitCode::Clean;
}

}  // namespace inclint::cli
