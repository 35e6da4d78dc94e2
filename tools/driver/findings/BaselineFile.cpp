#include "tools/driver/findings/BaselineFile.h"

#include <algorithm>
#include <iterator>
#include <set>
#include <utility>

#include "frontend/basic/Format.h"
#include "tools/driver/findings/Acceptance.h"
#include "tools/host/Failure.h"
#include "tools/host/Files.h"

namespace inclint::cli {
namespace {

using report::BaselineEntry;

bool wasLookedFor(const BaselineEntry& entry, const ProjectResult& result, const LintOptions& options) {
  return entry.project == result.project && isRuleSelected(options, entry.rule) &&
         (result.complete || result.inScope.contains(entry.model));
}

std::vector<BaselineEntry> entriesToKeep(const std::string& path, const std::vector<ProjectResult>& results,
                                         const LintOptions& options, std::string& fault) {
  if (diskFileSystem().status(path).value_or(FileStatus{}).size == 0)
    return {};
  try {
    std::vector<BaselineEntry> entries = loadBaseline(path);
    for (const ProjectResult& result : results)
      std::erase_if(entries, [&](const BaselineEntry& entry) { return wasLookedFor(entry, result, options); });
    return entries;
  } catch (const Failure& failure) {
    fault = failure.what();
    return {};
  }
}

}  // namespace

std::vector<BaselineEntry> loadBaseline(const std::string& path) {
  const std::string help = format("write it with `inclint lint --write-baseline {}`", quotedForShell(shownPath(path)));
  std::error_code error;
  const std::string text = diskFileSystem().read(path, error);
  if (error)
    throw Failure(format("cannot read the baseline {}: {}", shownPath(path), error.message()), help);
  auto parsed = report::readBaseline(text);
  if (const std::string* fault = std::get_if<std::string>(&parsed))
    throw Failure(format("{} is not a valid baseline: {}", shownPath(path), *fault), help);
  return std::get<std::vector<BaselineEntry>>(std::move(parsed));
}

std::vector<BaselineEntry> staleEntries(const std::vector<BaselineEntry>& baseline, const ProjectResult& result,
                                        const LintOptions& options) {
  std::set<std::string_view> found;
  std::set<std::pair<std::string_view, std::string_view>> instances;
  for (const Reported& finding : result.findings) {
    found.insert(finding.diagnostic.fingerprint);
    instances.emplace(finding.diagnostic.fingerprint, finding.hazard.instance);
  }
  std::vector<BaselineEntry> stale;
  std::copy_if(baseline.begin(), baseline.end(), std::back_inserter(stale), [&](const BaselineEntry& entry) {
    return wasLookedFor(entry, result, options) && !result.notAnalyzed.contains(entry.model) &&
           !(entry.hazard ? instances.contains({entry.fingerprint, entry.hazard->instance})
                          : found.contains(entry.fingerprint));
  });
  return stale;
}

SavedBaseline saveBaseline(const std::string& path, std::vector<ProjectResult>& results, const LintOptions& options) {
  SavedBaseline saved;
  std::vector<BaselineEntry> entries = entriesToKeep(path, results, options, saved.replacedBecause);
  const auto isWritten = [&](const Reported& finding) {
    return options.showsAdvice() || finding.diagnostic.severity != Severity::Advice;
  };
  for (ProjectResult& result : results) {
    if (!result.opened)
      continue;
    std::set<std::string> written;
    for (const Reported& finding : result.findings) {
      if (isWritten(finding)) {
        entries.push_back(entryFor(result, finding));
        written.insert(finding.diagnostic.fingerprint);
      }
    }
    saved.findings += written.size();
    std::erase_if(result.findings, isWritten);
  }
  writeAtomically(path, report::writeBaseline(std::move(entries)));
  return saved;
}

}  // namespace inclint::cli
