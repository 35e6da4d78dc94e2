#include <algorithm>

#include "frontend/basic/Format.h"
#include "tools/driver/runs/LintReport.h"
#include "tools/inclint/Commands.h"
#include "tools/inclint/Console.h"

namespace inclint::cli {
namespace {

std::string ruleTable(const std::vector<report::RuleDescription>& rules) {
  std::size_t nameWidth = 0;
  for (const report::RuleDescription& rule : rules)
    nameWidth = std::max(nameWidth, rule.name.size());
  const report::Palette palette = outputPalette();
  std::string table;
  for (const report::RuleDescription& rule : rules)
    table += format("{}  {:7}  {:15}  {}\n", palette.paint(report::Ink::Bold, format("{:{}}", rule.name, nameWidth)),
                    nameOf(rule.severity), nameOf(rule.consequence), rule.summary);
  return table;
}

}  // namespace

ExitCode runRules(const RulesOptions& options) {
  std::vector<report::RuleDescription> rules = describeRules();
  if (!options.rule.empty())
    std::erase_if(rules, [&](const report::RuleDescription& rule) { return rule.name != options.rule; });
  if (options.json)
    print(report::asJson(rules));
  else
    print(options.rule.empty() ? ruleTable(rules) : rules.at(0).page);
  return ExitCode::Clean;
}

}  // namespace inclint::cli
