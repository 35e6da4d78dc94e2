#include "analysis/lint/Proof.h"

#include <algorithm>
#include <optional>

#include "analysis/lint/Registry.h"
#include "analysis/time/Allowance.h"
#include "frontend/basic/Format.h"

namespace inclint {
namespace {

std::optional<Obligation> obligationOf(const Finding& finding) {
#define REFUTES(obligation, ...)                      \
  for (const std::string_view rule : {__VA_ARGS__}) { \
    if (rule == finding.rule)                         \
      return Obligation::obligation;                  \
  }
#include "analysis/lint/Rules.def"
  return std::nullopt;
}

Verdict verdictOn(Obligation obligation, const Outcomes& outcomes, const ModelReport& report) {
  Verdict refuted{obligation, Verdict::State::Refuted};
  Notes notes;
  for (const Finding& finding : report.findings) {
    const std::optional<Obligation> broken = obligationOf(finding);
    const bool gates = finding.severity != Severity::Advice && finding.consequence != Consequence::FullScan;
    const std::string note = format("{} ({})", finding.message, finding.rule);
    if (broken == obligation && gates)
      refuted.notes.push_back(note);
    else if (broken ? broken == obligation && finding.consequence != Consequence::FullScan : gates)
      notes.doubt(note);
  }
  if (!refuted.notes.empty())
    return refuted;
  if (report.status != ModelStatus::Analyzed)
    notes.doubt("the model is not fully analyzed");
  try {
    for (const ModelFacts& model : outcomes.all()) {
      if (model.hasFlow())
        notes.add(notesOn(model, obligation));
    }
  } catch (const time::Allowance::Spent& spent) {
    notes.doubt(spent.what());
  }
  if (notes.doubts.empty())
    return {obligation, Verdict::State::Proved, std::move(notes.assumptions)};
  return {obligation, Verdict::State::Unknown, std::move(notes.doubts)};
}

}  // namespace

bool isProved(const Outcomes& outcomes, const ModelReport& report) {
  return std::ranges::all_of(kObligations, [&](Obligation obligation) {
    return verdictOn(obligation, outcomes, report).state == Verdict::State::Proved;
  });
}

std::string_view nameOf(Verdict::State state) {
  switch (state) {
    case Verdict::State::Proved: return "proved";
    case Verdict::State::Refuted: return "refuted";
    case Verdict::State::Unknown: break;
  }
  return "unknown";
}

Proof proofOf(const Outcomes& outcomes, const ModelReport& report) {
  Proof proof;
  for (const Obligation obligation : kObligations)
    proof.verdicts.push_back(verdictOn(obligation, outcomes, report));
  return proof;
}

}  // namespace inclint
