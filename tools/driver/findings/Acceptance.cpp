#include "tools/driver/findings/Acceptance.h"

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <tuple>
#include <utility>

#include "analysis/time/Describe.h"
#include "frontend/basic/Format.h"

namespace inclint::cli {
namespace {

using report::Hazard;

bool onlyCosts(Consequence consequence) {
  return consequence == Consequence::FullScan || consequence == Consequence::NoEffect;
}

/// Completes "the baseline has this only ...". Empty if the hazard is no worse than it was.
std::optional<std::string> howItWasMilder(const Hazard& before, const Hazard& now) {
  if (now.severity > before.severity)
    return before.severity == Severity::Advice ? "as advice" : "as a warning";
  if (onlyCosts(before.consequence) && !onlyCosts(now.consequence))
    return format("with the consequence `{}`", nameOf(before.consequence));
  if (before.gap && now.gap > before.gap)
    return format("with a gap of {}", time::describe(*before.gap));
  return std::nullopt;
}

std::size_t countFindings(const std::vector<Reported>& findings) {
  std::set<std::string_view> fingerprints;
  for (const Reported& finding : findings)
    fingerprints.insert(finding.diagnostic.fingerprint);
  return fingerprints.size();
}

class KnownHazards {
 public:
  KnownHazards(const std::vector<report::BaselineEntry>& entries, std::string_view keeper) : keeper_(keeper) {
    for (const report::BaselineEntry& entry : entries) {
      fingerprints_[entry.fingerprint] |= !entry.hazard;
      if (entry.hazard)
        hazards_.emplace(Key(entry.fingerprint, entry.hazard->instance), &*entry.hazard);
    }
  }

  /// Sets the finding's note if it is known, but not as it is now.
  bool accept(Reported& finding) const {
    const auto known = fingerprints_.find(finding.diagnostic.fingerprint);
    if (known == fingerprints_.end() || known->second)
      return known != fingerprints_.end();
    finding.diagnostic.note = format("{} has this rule for this model, but not for this part of it", keeper_);
    for (auto [it, end] = hazards_.equal_range(Key(known->first, finding.hazard.instance)); it != end; ++it) {
      const std::optional<std::string> milder = howItWasMilder(*it->second, finding.hazard);
      if (!milder)
        return true;
      finding.diagnostic.note = format("{} has this only {}", keeper_, *milder);
    }
    return false;
  }

 private:
  using Key = std::pair<std::string_view, std::string_view>;

  std::string_view keeper_;
  std::map<std::string_view, bool> fingerprints_;  ///< Whether an entry accepts every instance, however bad.
  std::multimap<Key, const Hazard*> hazards_;      ///< By fingerprint and instance.
};

}  // namespace

void numberInstances(std::vector<Reported>& findings) {
  std::map<std::pair<std::string_view, std::string>, std::vector<Hazard*>> alike;
  for (Reported& finding : findings) {
    if (!finding.hazard.instance.empty())
      alike[{finding.diagnostic.fingerprint, finding.hazard.instance}].push_back(&finding.hazard);
  }
  for (auto& [key, hazards] : alike) {
    std::ranges::stable_sort(hazards, [](const Hazard* a, const Hazard* b) {
      return std::tie(a->severity, a->gap) > std::tie(b->severity, b->gap);
    });
    for (std::size_t index = 1; index < hazards.size(); ++index)
      hazards[index]->instance += format(" #{}", index + 1);
  }
}

report::BaselineEntry entryFor(const ProjectResult& result, const Reported& finding) {
  const report::Diagnostic& it = finding.diagnostic;
  return {result.project, it.model, it.rule, it.fingerprint, finding.hazard};
}

std::size_t removeAccepted(std::vector<Reported>& findings, const std::vector<report::BaselineEntry>& known,
                           std::string_view keeper) {
  const std::size_t before = countFindings(findings);
  const KnownHazards hazards(known, keeper);
  std::vector<Reported> kept;
  for (Reported& finding : findings) {
    if (!hazards.accept(finding))
      kept.push_back(std::move(finding));
  }
  findings = std::move(kept);
  return before - countFindings(findings);
}

void keepWorstInstances(std::vector<Reported>& findings) {
  std::vector<Reported> kept;
  std::map<std::string, std::size_t> positions;
  for (Reported& finding : findings) {
    const auto [known, isNew] = positions.try_emplace(finding.diagnostic.fingerprint, kept.size());
    if (isNew)
      kept.push_back(std::move(finding));
    else if (finding.hazard.severity > kept[known->second].hazard.severity)
      kept[known->second] = std::move(finding);
  }
  findings = std::move(kept);
}

}  // namespace inclint::cli
