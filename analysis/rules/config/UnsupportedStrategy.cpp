#include "analysis/lint/PlanProblem.h"
#include "analysis/lint/Rule.h"

namespace inclint::rules {

void unsupportedStrategy(const ModelFacts& model, Reporter& reporter) {
  for (const plan::Problem& problem : model.plan().problems) {
    if (problem.kind == plan::Problem::Kind::UnsupportedStrategy)
      reportProblem(model.plan(), problem, reporter);
  }
}

}  // namespace inclint::rules
