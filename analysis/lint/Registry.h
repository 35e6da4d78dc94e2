#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/lint/Finding.h"
#include "frontend/basic/Error.h"

namespace inclint {

class ModelFacts;
namespace rules {
class Reporter;
}

struct RuleInfo {
  /// What must be known of a model for the rule to run.
  enum class Needs : std::uint8_t {
    AnyModel,  ///< It also runs on models that are not incremental, where only `ModelFacts::parsed` is of use.
    Config,    ///< It checks for itself whether a rendering or a query is there.
    Query,     ///< `ModelFacts::flow` is there.
  };

  std::string_view name;
  Severity severity = Severity::Warning;  ///< Its usual severity; the page says when a finding has another.
  Consequence consequence = Consequence::WrongValues;
  std::string_view summary;
  Needs needs = Needs::Config;
  /// Null for a finding that is raised outside the rules.
  void (*run)(const ModelFacts&, rules::Reporter&) = nullptr;
};

/// In the order of `Rules.def`.
const std::vector<RuleInfo>& allRules();
const RuleInfo* findRule(std::string_view name);
std::vector<std::string> ruleNames();
/// The rule's page, in Markdown.
std::string_view rulePage(const RuleInfo& rule);

struct Superseding {
  enum class Scope : std::uint8_t { SameModel, SameCause };

  std::string_view rule;
  Scope scope = Scope::SameModel;
  std::vector<std::string_view> superseded;
};

const std::vector<Superseding>& supersedings();

/// A faulty file as a finding.
Finding findingFor(const Error& error, std::string model = {});

}  // namespace inclint
