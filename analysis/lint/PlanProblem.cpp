#include "analysis/lint/PlanProblem.h"

namespace inclint::rules {

Report& reportProblem(const plan::WritePlan& plan, const plan::Problem& problem, Reporter& reporter) {
  const std::string failure = plan::describeFailure(plan, problem.fails);
  return reporter.report(problem.location, "{}", problem.message)
      .primary("{}", failure)
      .consequence(failure.empty() ? Consequence::NoEffect : Consequence::RunFails)
      .help("{}", problem.help)
      .subject(problem.setting)
      .about(Cause::setting(problem.setting));
}

}  // namespace inclint::rules
