#include "tools/driver/changes/CheckedFixes.h"

#include <algorithm>
#include <iterator>
#include <set>
#include <utility>

#include "frontend/basic/Limits.h"
#include "tools/driver/changes/FixTrial.h"

namespace inclint::cli {
namespace {

/// Positions in `FixSifter::candidates_`.
using Batch = std::set<std::size_t>;

/// One fix, and the findings that ask for it: several, where models share a macro or a folder's config.
struct Candidate {
  std::string rule;
  std::vector<FindingKey> findings;
  std::string refusal;
  bool wasTriedAlone = false;
};

/// Tries fixes in batches. A side effect is laid to the fixes nearest to it, and where there are several, half of them
/// wait for a later batch. A wrong guess can only refuse a good fix: what is kept has passed a trial as a whole.
class FixSifter {
 public:
  FixSifter(const std::vector<ProjectSite>& sites, const LintOptions& options, const std::set<FindingKey>& wanted)
      : sites_(sites), options_(options), start_(stateOf(sites, options, diskFileSystem())) {
    std::map<Fix, std::size_t> positions;
    for (const auto& [key, finding] : start_.findings) {
      if (!wanted.contains(key) || finding.reported.fix.empty())
        continue;
      const auto [position, isNew] = positions.emplace(finding.reported.fix, candidates_.size());
      if (isNew)
        candidates_.push_back({finding.reported.diagnostic.rule});
      candidates_[position->second].findings.push_back(key);
      index(finding, position->second);
    }
  }

  CheckedFixes sift() {
    std::map<std::string, Batch> byRule;
    Batch all;
    for (std::size_t i = 0; i < candidates_.size(); ++i) {
      byRule[candidates_[i].rule].insert(i);
      all.insert(i);
    }
    // Apart, a fix of one rule is not blamed for what that of another does to its model.
    if (byRule.size() == 1 || !keepIfHarmless(all).empty()) {
      for (auto& [rule, waiting] : byRule) {
        while (!waiting.empty())
          waiting = siftBatch(std::move(waiting));
      }
    }
    tryRefusedAlone();

    for (const Candidate& candidate : candidates_) {
      for (const FindingKey& key : candidate.findings) {
        if (!candidate.refusal.empty())
          result_.refusals[key] = candidate.refusal;
      }
    }
    return std::move(result_);
  }

 private:
  void index(const FindingState& finding, std::size_t candidate) {
    byNode_[finding.node].insert(candidate);
    const auto node = start_.nodes.find(finding.node);
    if (node == start_.nodes.end())
      return;
    for (const FileEdit& edit : finding.reported.fix) {
      for (const auto& [name, setting] : node->second.settings) {
        if (std::ranges::find(edit.settings, name) == edit.settings.end())
          continue;
        for (const std::string& place : setting.places)
          byPlace_[place].insert(candidate);
      }
    }
  }

  /// Tries the batch on top of the fixes that are kept already. Returns the side effects.
  std::vector<SideEffect> keepIfHarmless(const Batch& batch) {
    std::set<FindingKey> findings = kept_;
    for (const std::size_t i : batch)
      findings.insert(candidates_[i].findings.begin(), candidates_[i].findings.end());
    FixTrial trial = tryFixes(sites_, options_, start_, findings);
    if (trial.sideEffects.empty()) {
      kept_ = std::move(findings);
      result_.files = std::move(trial.files);
      result_.mended = trial.mended;
    }
    return std::move(trial.sideEffects);
  }

  template <typename Key>
  static void addFrom(const std::map<Key, Batch>& index, const Key& key, const Batch& batch, Batch& suspects) {
    if (const auto found = index.find(key); found != index.end())
      std::ranges::copy_if(found->second, std::inserter(suspects, suspects.end()),
                           [&](std::size_t i) { return batch.contains(i); });
  }

  /// The fixes that edit the changed setting, or else those of the node itself.
  Batch suspectsAt(const SideEffect& effect, const Batch& batch) const {
    Batch suspects;
    for (const std::string& place : effect.places)
      addFrom(byPlace_, place, batch, suspects);
    if (suspects.empty())
      addFrom(byNode_, effect.node, batch, suspects);
    return suspects;
  }

  /// The fixes of the nearest ancestors that have any, or else all.
  Batch suspectsUpstream(const SideEffect& effect, const Batch& batch) const {
    Batch suspects;
    std::set<NodeKey> visited;
    for (std::vector<NodeKey> layer = {effect.node}; suspects.empty() && !layer.empty();) {
      for (const NodeKey& key : std::exchange(layer, {})) {
        addFrom(byNode_, key, batch, suspects);
        const auto node = start_.nodes.find(key);
        if (node == start_.nodes.end() || !visited.insert(key).second)
          continue;
        for (const std::string& parent : node->second.parents)
          layer.emplace_back(key.first, parent);
      }
    }
    return suspects.empty() ? batch : suspects;
  }

  /// Takes fixes out of the batch until the rest is harmless. Returns those that are still to be tried.
  Batch siftBatch(Batch batch) {
    Batch waiting;
    while (!batch.empty()) {
      if (++trials_ > limits::kFixTrials) {
        batch.merge(waiting);
        for (const std::size_t i : batch)
          candidates_[i].refusal = "it could not be told apart from fixes that have side effects";
        return {};
      }
      const std::vector<SideEffect> effects = keepIfHarmless(batch);
      if (effects.empty())
        break;
      Batch removed;
      const auto blame = [&](const SideEffect& effect, const Batch& suspects) {
        if (suspects.empty() || std::ranges::any_of(suspects, [&](std::size_t i) { return removed.contains(i); }))
          return;
        const auto half = std::next(suspects.begin(), static_cast<std::ptrdiff_t>(suspects.size() / 2));
        removed.insert(half, suspects.end());
        if (suspects.size() > 1) {
          waiting.insert(half, suspects.end());
          return;
        }
        candidates_[*half].refusal = "it would " + effect.description;
        candidates_[*half].wasTriedAlone = batch.size() == 1;
      };
      for (const SideEffect& effect : effects)
        blame(effect, suspectsAt(effect, batch));
      // An effect on a node with no fix of its own often goes away with one of the others.
      if (removed.empty()) {
        for (const SideEffect& effect : effects)
          blame(effect, suspectsUpstream(effect, batch));
      }
      std::erase_if(batch, [&](std::size_t i) { return removed.contains(i); });
    }
    return waiting;
  }

  void tryRefusedAlone() {
    int left = limits::kSecondFixTrials;
    for (std::size_t i = 0; i < candidates_.size() && left > 0; ++i) {
      if (candidates_[i].refusal.empty() || candidates_[i].wasTriedAlone)
        continue;
      --left;
      const std::vector<SideEffect> effects = keepIfHarmless({i});
      candidates_[i].refusal = effects.empty() ? "" : "it would " + effects.front().description;
    }
  }

  const std::vector<ProjectSite>& sites_;
  const LintOptions& options_;
  ProjectState start_;
  std::vector<Candidate> candidates_;
  std::map<NodeKey, Batch> byNode_;
  std::map<std::string, Batch> byPlace_;
  std::set<FindingKey> kept_;
  int trials_ = 0;
  CheckedFixes result_;
};

}  // namespace

CheckedFixes checkFixes(const std::vector<ProjectSite>& sites, const LintOptions& options,
                        const std::vector<ProjectResult>& reported) {
  std::set<FindingKey> wanted;
  for (std::size_t i = 0; i < sites.size(); ++i) {
    for (const Reported& finding : reported[i].findings) {
      if (!finding.fix.empty())
        wanted.insert(keyOf(sites[i], finding));
    }
  }
  return wanted.empty() ? CheckedFixes() : FixSifter(sites, options, wanted).sift();
}

}  // namespace inclint::cli
