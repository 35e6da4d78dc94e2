#include "tools/verify/Verify.h"

#include <algorithm>

#include "analysis/facts/model/Outcomes.h"
#include "analysis/facts/reads/Overlap.h"
#include "analysis/facts/rows/Flow.h"
#include "analysis/facts/rows/Upstream.h"
#include "frontend/basic/Format.h"
#include "frontend/basic/Limits.h"
#include "tools/verify/Wording.h"
#include "tools/verify/run/Engine.h"

namespace inclint::verify {
namespace {

/// How many refs up parents run too. If one of them cannot, the rows of a nearer one are made up.
constexpr std::size_t kDeepestParent = 6;
/// Past this, runs get slow, and the parents mostly add lookups that the model has no part in.
constexpr std::size_t kRelationsWithParents = 150;

/// A parent whose rows were made up may really hold only recent ones, which the model then need not filter.
void requireKnownParents(const Program& program, const ModelFacts& model) {
  if (!program.lowering->skippedParent())
    return;
  const bool limited = model.hasFlow() && std::ranges::any_of(model.flow().slice(), [&](const Path& path) {
                         return inputMayBeLimited(model.flow(), path, model.projectFacts());
                       });
  if (limited || runTests(program.algebra, program.incremental).empty())
    throw Unsupported{"a parent that cannot be run may decide which rows a run reads"};
}

/// Rows are stamped with the day of the run, and those of earlier runs are not replaced.
bool storesSnapshots(const Program& program, const ModelFacts& model) {
  const auto isStamp = [&](std::size_t column) { return std::ranges::count(program.compared, column) == 0; };
  const bool keepsEarlier = program.plan->write == Write::Insert || std::ranges::any_of(program.key, isStamp) ||
                            std::ranges::any_of(program.partitioning, isStamp);
  return keepsEarlier && model.hasFlow() && stampsEachRun(model.flow());
}

Verification verifyProgram(const Program& program, const ModelFacts& model, const Settings& settings) {
  Verification result = tryScenarios(program, model, settings);
  if (result.verdict != Verdict::Breaks) {
    if (program.doubt)
      result.assumptions.push_back("this changes nothing: " +
                                   describeHoles(program.doubt->reason, model.project().symbols()));
    return result;
  }
  if (program.doubt)
    throw Unsupported(*program.doubt);
  if (storesSnapshots(program, model))
    throw Unsupported{"each run stores a snapshot, which no full refresh could give again"};
  requireKnownParents(program, model);
  return result;
}

Verification verifyOutcome(const ModelFacts& model, const Settings& settings) {
  const dbt::Project& project = model.project();
  const bool readsModels = std::ranges::any_of(project.parents(model.id()), [&](dbt::NodeId parent) {
    return project.node(parent).kind == dbt::NodeKind::Model;
  });
  for (Reading reading{.depth = readsModels ? kDeepestParent : 0};;) {
    std::unique_ptr<Program> program;
    try {
      program = translate(model, reading);
      if (program->lowering->inlinedParent() && program->algebra.rels.size() > kRelationsWithParents)
        throw Unsupported{};
      return verifyProgram(*program, model, settings);
    } catch (const Unsupported&) {
      if (program && program->lowering->keptDate() && !reading.datesAreParameters)
        reading.datesAreParameters = true;
      else if (reading.depth > 0 && (!program || program->lowering->inlinedParent()))
        reading = {.depth = reading.depth > 1 ? 1U : 0U};
      else
        throw;
    }
  }
}

Verification verifyOutcomes(const Outcomes& outcomes, const Settings& settings) {
  if (outcomes.failure())
    throw Unsupported{"it cannot be rendered: " + outcomes.failure()->error.message,
                      outcomes.failure()->error.location};
  const Runs* runs = outcomes.incrementalRuns();
  std::optional<Verification> agreed;
  for (const ModelFacts& model : outcomes.all()) {
    const auto binds = [](const Run* run) { return run != nullptr && run->statement() != nullptr; };
    if (runs == nullptr || runs->truncated || !binds(model.first()) || !binds(model.incremental()))
      throw Unsupported{outcomes.whyPartial()};
    Verification result = verifyOutcome(model, settings);
    if (agreed && agreed->verdict != result.verdict) {
      const std::vector<dbt::Decision>& decisions = model.incremental()->rendering().decisions;
      throw Unsupported{"it holds in one outcome of a condition that is not known, and breaks in another",
                        decisions.empty() ? Location{} : decisions.front().location};
    }
    agreed = agreed ? std::move(agreed) : std::move(result);
  }
  return std::move(*agreed);
}

}  // namespace

Verification verifyModel(const ProjectFacts& facts, dbt::NodeId model, const Settings& settings,
                         const ShowPath& showPath) {
  const dbt::Project& project = facts.project();
  Verification result;
  Location location;
  try {
    if (!project.config(model).isIncremental())
      throw Unsupported{"its materialization is unknown"};
    result = verifyOutcomes(Outcomes(facts, model), settings);
    result.reason = reasonFor(result);
  } catch (const Unsupported& unsupported) {
    result.reason = describeHoles(unsupported.reason, project.symbols());
    location = unsupported.location;
  } catch (const Exhausted&) {
    result.reason = format("its queries passed the cap of {} seconds or {} MiB", limits::kEngineTime.count(),
                           limits::kEngineBytes >> 20U);
  }
  result.name = project.node(model).displayName();
  result.path = showPath(project.node(model).path);
  if (const Span span = location.call.valid() ? location.call : location.span; span.valid())
    result.place = format("{}:{}", showPath(project.sources().pathOf(span.file)),
                          project.sources().lineColumn(span.file, span.begin).line);
  else if (result.verdict == Verdict::Unsupported)
    result.place = result.path;
  return result;
}

}  // namespace inclint::verify
