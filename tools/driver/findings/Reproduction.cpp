#include "tools/driver/findings/Reproduction.h"

#include <algorithm>

#include "analysis/lint/Rule.h"
#include "frontend/basic/Format.h"
#include "tools/driver/projects/VerifySettings.h"
#include "tools/host/Files.h"
#include "tools/verify/Report.h"
#include "tools/verify/Verify.h"
#include "tools/verify/Wording.h"

namespace inclint::cli {
namespace {

using verify::Scenario;
using Outcome = report::Reproduction::Outcome;

/// The scenarios that a rule's claim is about, expected or not.
std::vector<Scenario> scenariosClaimedBy(std::string_view rule) {
  static const std::map<std::string_view, std::vector<Scenario>> claims = {
#define SHOWN_BY(name, ...) {name, {__VA_ARGS__}},
#include "analysis/lint/Rules.def"
  };
  const auto found = claims.find(rule);
  return found != claims.end() ? found->second : std::vector<Scenario>();
}

bool concernsRows(const Finding& finding) {
  return finding.consequence == Consequence::RunFails
             ? !scenariosClaimedBy(finding.rule).empty()
             : finding.consequence != Consequence::FullScan && finding.consequence != Consequence::NoEffect;
}

/// A row that is lost from a sum leaves a wrong row, so each consequence only needs its own side of the difference.
bool shows(const verify::Counterexample& example, Consequence consequence) {
  const bool fails = !example.failure.empty();
  if (consequence == Consequence::LostRows)
    return !example.onlyInFullRefresh.empty();
  return fails || consequence != Consequence::DuplicatedRows || !example.onlyStored.empty();
}

report::Reproduction reproductionOf(const verify::Verification& broken) {
  const verify::Counterexample& example = *broken.broken()->counterexample;
  return {Outcome::Reproduced, broken.reason, broken.assumptions, verify::linesOf(example), verify::asJson(example)};
}

class Reproducer {
 public:
  Reproducer(const OpenProject& open, dbt::NodeId model)
      : open_(open), model_(model), whole_(verify::verifyModel(open.facts(), model, verifySettings(open), shownPath)) {}

  const verify::Verification& whole() const { return whole_; }

  report::Reproduction reproduce(const Finding& finding) {
    using Result = verify::ScenarioResult::Result;
    if (whole_.verdict == verify::Verdict::Unsupported)
      return {Outcome::NotTried, whole_.reason};
    const std::vector<Scenario> claimed = scenariosClaimedBy(finding.rule);
    bool skipped = false;
    for (const verify::ScenarioResult& each : whole_.scenarios) {
      const bool isClaimed = std::ranges::count(claimed, each.scenario) > 0;
      const bool isExpected = each.evidence.expected && (claimed.empty() || finding.severity != Severity::Advice);
      if (!isClaimed && !isExpected)
        continue;
      skipped = skipped || each.result == Result::NotTried;
      if (each.result == Result::NotTried || (!isClaimed && each.result != Result::Breaks))
        continue;
      const verify::Verification& alone = each.counterexample ? whole_ : tryAlone(each.scenario, isClaimed);
      if (alone.broken() != nullptr && shows(*alone.broken()->counterexample, finding.consequence))
        return reproductionOf(alone);
    }
    if (skipped)
      return {Outcome::NotTried, "the model first breaks in another way"};
    return {Outcome::NotReproduced, format("it did not happen in {} runs on made-up rows", whole_.runs)};
  }

 private:
  const verify::Verification& tryAlone(Scenario scenario, bool isClaimed) {
    const auto [entry, isNew] = alone_.try_emplace({scenario, isClaimed});
    if (isNew) {
      verify::Settings settings = verifySettings(open_);
      settings.scenarios = {scenario};
      settings.assumesWorst = isClaimed;
      entry->second = verify::verifyModel(open_.facts(), model_, settings, shownPath);
    }
    return entry->second;
  }

  const OpenProject& open_;
  dbt::NodeId model_;
  verify::Verification whole_;
  std::map<std::pair<Scenario, bool>, verify::Verification> alone_;
};

Consequence consequenceOf(const verify::Counterexample& example) {
  if (!example.failure.empty())
    return Consequence::RunFails;
  if (example.onlyStored.empty())
    return Consequence::LostRows;
  return example.onlyInFullRefresh.empty() ? Consequence::DuplicatedRows : Consequence::WrongValues;
}

Finding differenceOf(const dbt::Project& project, dbt::NodeId model, const verify::Verification& broken) {
  const SourceFile& file = project.sources().load(project.node(model).path);
  const Consequence consequence = consequenceOf(*broken.broken()->counterexample);
  rules::Reporter reporter(*findRule(kDiffersRule), broken.name, {{file.id, file.start, file.start}});
  return reporter
      .report({}, "{} {}",
              consequence == Consequence::RunFails ? "a run fails" : "the table differs from a full refresh",
              broken.reason)
      .consequence(consequence)
      .subject(std::string(nameOf(broken.broken()->scenario)))
      .help("`inclint verify {}` says what the model tolerates", quotedForShell(broken.name))
      .finding();
}

}  // namespace

Reproductions reproduce(const OpenProject& open, dbt::NodeId model, std::vector<Finding>& findings) {
  if (!isVerifiable(open.project(), model))
    return {};
  Reproducer reproducer(open, model);
  const verify::Verification& whole = reproducer.whole();
  Reproductions result{std::string(nameOf(whole.verdict)),
                       whole.verdict == verify::Verdict::Unsupported ? whole.reason : ""};
  bool isExplained = false;
  for (const Finding& finding : findings) {
    if (!concernsRows(finding))
      continue;
    const report::Reproduction& found =
        result.byRule.try_emplace(finding.rule, reproducer.reproduce(finding)).first->second;
    isExplained = isExplained || (found.outcome == Outcome::Reproduced && finding.severity != Severity::Advice);
  }
  if (whole.verdict == verify::Verdict::Breaks && !isExplained) {
    findings.push_back(differenceOf(open.project(), model, whole));
    result.byRule[kDiffersRule] = reproductionOf(whole);
  }
  return result;
}

}  // namespace inclint::cli
