#include "analysis/lint/PlanProblem.h"
#include "analysis/lint/Rule.h"

namespace inclint::rules {

void microbatchMissingConfig(const ModelFacts& model, Reporter& reporter) {
  for (const plan::Problem& problem : model.plan().problems) {
    if (problem.kind == plan::Problem::Kind::MissingMicrobatchSetting)
      reportProblem(model.plan(), problem, reporter);
  }
}

}  // namespace inclint::rules
