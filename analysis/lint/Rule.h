#pragma once

#include <deque>
#include <string>
#include <utility>
#include <vector>

#include "analysis/facts/model/ModelFacts.h"
#include "analysis/lint/Cause.h"
#include "analysis/lint/Finding.h"
#include "analysis/lint/Registry.h"
#include "analysis/time/Bound.h"
#include "frontend/basic/Format.h"
#include "frontend/basic/Strings.h"

namespace inclint::rules {

/// Builds one finding. Wording follows `docs/adding-a-rule.md`.
class Report {
 public:
  explicit Report(Finding finding) : finding_(std::move(finding)) {}

  /// The label under the finding's own location.
  template <typename... Arguments>
  Report& primary(const char* pattern, const Arguments&... arguments) {
    finding_.primary.message = format(pattern, arguments...);
    return *this;
  }
  /// Further evidence. It is left out when the location is not valid, or is the finding's own.
  template <typename... Arguments>
  Report& label(const Location& location, const char* pattern, const Arguments&... arguments) {
    return addLabel({location, format(pattern, arguments...)});
  }
  template <typename... Arguments>
  Report& example(const char* pattern, const Arguments&... arguments) {
    finding_.example = format(pattern, arguments...);
    return *this;
  }
  template <typename... Arguments>
  Report& help(const char* pattern, const Arguments&... arguments) {
    finding_.help = format(pattern, arguments...);
    return *this;
  }
  /// States a guess that the finding rests on, which caps it at a warning. An empty one changes nothing.
  Report& assume(std::string assumption);
  Report& severity(Severity severity);
  Report& consequence(Consequence consequence);
  /// See `Finding::subject`. Of a rule's findings with one subject, only the first is kept, unless they have an
  /// `instance`.
  Report& subject(std::string subject);
  /// See `Finding::instance`.
  Report& instance(std::string instance);
  /// See `Finding::gap`.
  Report& gap(time::Duration length);
  /// Names a cause, for `SameCause` in `Rules.def`.
  Report& about(Cause cause);
  /// Like `about`, but only for superseding others: a finding about this cause never supersedes this one.
  Report& explains(Cause cause);
  /// Adds an edit for `--fix`. It is left out when the span is not valid.
  Report& fix(Span span, std::string replacement, std::vector<std::string> settings = {});
  Report& backfill(Backfill batches);

  const Finding& finding() const { return finding_; }
  /// What it is about.
  const std::vector<Cause>& causes() const { return causes_; }
  /// What it is about or explains.
  const std::vector<Cause>& explained() const { return explained_; }

 private:
  Report& addLabel(Label label);

  Finding finding_;
  std::vector<Cause> causes_;
  std::vector<Cause> explained_;
};

/// Advice, or a warning for a table that is declared to be large.
Severity costSeverity(const Declared& table);

/// Collects the findings of one rule on one model.
class Reporter {
 public:
  Reporter(const RuleInfo& rule, std::string model, Location start)
      : rule_(rule), model_(std::move(model)), start_(start) {}

  /// A location that is not valid means the start of the model's file.
  template <typename... Arguments>
  Report& report(const Location& location, const char* pattern, const Arguments&... arguments) {
    return add(location, format(pattern, arguments...));
  }

  std::deque<Report> take() { return std::move(reports_); }

 private:
  Report& add(const Location& location, std::string message);

  const RuleInfo& rule_;
  std::string model_;
  Location start_;
  std::deque<Report> reports_;
};

#define RULE(function, ...) void function(const ModelFacts& model, Reporter& reporter);
#include "analysis/lint/Rules.def"

}  // namespace inclint::rules
