#include "analysis/rules/project/InvalidDeclaration.h"

#include "analysis/facts/schema/DeclarationFaults.h"
#include "analysis/lint/Registry.h"

namespace inclint::rules {

// dbt takes anything under `meta`, so a slip there would turn a check off without a word.
std::vector<Finding> invalidDeclarations(const dbt::Project& project, const std::vector<dbt::NodeId>& models) {
  const RuleInfo& rule = *findRule("invalid-declaration");
  std::vector<Finding> findings;
  for (const DeclarationFault& fault : declarationFaults(project, models)) {
    findings.push_back({.rule = std::string(rule.name),
                        .severity = rule.severity,
                        .consequence = rule.consequence,
                        .message = fault.problem,
                        .primary = {fault.location, "this has no effect"},
                        .help = fault.remedy,
                        .subject = fault.key});
  }
  return findings;
}

}  // namespace inclint::rules
