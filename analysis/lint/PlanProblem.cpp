#include "analysis/lint/PlanProblem.h"

namespace inclint::rules {

std::string usualName(std::string_view setting) {
  if (setting == "predicates")
    return "incremental_predicates";
  return std::string(setting == "partitioned_by" ? "partition_by" : setting);
}

Report& reportProblem(const plan::WritePlan& plan, const plan::Problem& problem, Reporter& reporter) {
  const std::string failure = plan::describeFailure(plan, problem.fails);
  return reporter.report(problem.location, "{}", problem.message)
      .primary("{}", failure)
      .consequence(failure.empty() ? Consequence::NoEffect : Consequence::RunFails)
      .help("{}", problem.help)
      .subject(problem.setting)
      .about(usualName(problem.setting));
}

}  // namespace inclint::rules
