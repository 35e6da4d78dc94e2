#include "analysis/lint/Registry.h"

#include <algorithm>

#include "analysis/lint/Rule.h"

namespace inclint {
namespace {

struct Page {
  std::string_view file;  ///< In lower case, which is the rule's name without its hyphens.
  std::string_view text;
};

std::string_view ruleFor(Error::Kind kind) {
  switch (kind) {
    case Error::Kind::Template: return "invalid-template";
    case Error::Kind::Unreadable: return "unreadable-file";
    case Error::Kind::Limit: return "limit-exceeded";
    case Error::Kind::Yaml:
    case Error::Kind::Usage: break;
  }
  return "invalid-yaml";
}

}  // namespace

const std::vector<RuleInfo>& allRules() {
  static const std::vector<RuleInfo> all = {
#define RULE(function, name, severity, consequence, needs, summary) \
  {name, Severity::severity, Consequence::consequence, summary, RuleInfo::Needs::needs, rules::function},
#define CHECK(name, severity, consequence, summary) {name, Severity::severity, Consequence::consequence, summary},
#include "analysis/lint/Rules.def"
  };
  return all;
}

const RuleInfo* findRule(std::string_view name) {
  const std::vector<RuleInfo>& all = allRules();
  const auto found = std::find_if(all.begin(), all.end(), [&](const RuleInfo& rule) { return rule.name == name; });
  return found == all.end() ? nullptr : &*found;
}

std::vector<std::string> ruleNames() {
  std::vector<std::string> names;
  for (const RuleInfo& rule : allRules())
    names.emplace_back(rule.name);
  return names;
}

std::string_view rulePage(const RuleInfo& rule) {
  static const std::vector<Page> pages = {
#include "RulePages.inc"
  };
  const std::string file = replaceAll(rule.name, "-", "");
  const auto found = std::find_if(pages.begin(), pages.end(), [&](const Page& page) { return page.file == file; });
  return found == pages.end() ? std::string_view() : found->text;
}

const std::vector<Superseding>& supersedings() {
  static const std::vector<Superseding> all = {
#define SUPERSEDES(rule, scope, ...) {rule, Superseding::Scope::scope, {__VA_ARGS__}},
#include "analysis/lint/Rules.def"
  };
  return all;
}

Finding findingFor(const Error& error, std::string model) {
  const RuleInfo& rule = *findRule(ruleFor(error.kind));
  return {.rule = std::string(rule.name),
          .severity = rule.severity,
          .consequence = rule.consequence,
          .model = std::move(model),
          .message = error.message,
          .primary = {error.location, {}}};
}

}  // namespace inclint
