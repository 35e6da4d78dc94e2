#include "analysis/lint/Rule.h"

#include <algorithm>
#include <chrono>

namespace inclint::rules {

Report& Report::assume(std::string assumption) {
  std::vector<std::string>& known = finding_.assumptions;
  if (!assumption.empty() && std::find(known.begin(), known.end(), assumption) == known.end())
    known.push_back(std::move(assumption));
  return severity(finding_.severity);
}

Report& Report::severity(Severity severity) {
  finding_.severity = finding_.assumptions.empty() ? severity : std::min(severity, Severity::Warning);
  return *this;
}

Report& Report::consequence(Consequence consequence) {
  finding_.consequence = consequence;
  return *this;
}

Report& Report::subject(std::string subject) {
  finding_.subject = std::move(subject);
  return *this;
}

Report& Report::instance(std::string instance) {
  finding_.instance = std::move(instance);
  return *this;
}

Report& Report::gap(time::Duration length) {
  using std::chrono::minutes;
  finding_.gap =
      length == time::Duration::max() ? minutes::max() : std::max(minutes(0), std::chrono::round<minutes>(length));
  return *this;
}

Report& Report::about(Cause cause) {
  causes_.push_back(cause);
  return explains(std::move(cause));
}

Report& Report::explains(Cause cause) {
  explained_.push_back(std::move(cause));
  return *this;
}

Report& Report::fix(Span span, std::string replacement, std::vector<std::string> settings) {
  if (span.valid())
    finding_.fix.push_back({span, std::move(replacement), std::move(settings)});
  return *this;
}

Report& Report::backfill(Backfill batches) {
  finding_.backfill = batches;
  return *this;
}

Report& Report::addLabel(Label label) {
  if (label.location.valid() && label.location != finding_.primary.location)
    finding_.labels.push_back(std::move(label));
  return *this;
}

Severity costSeverity(const Declared& table) {
  constexpr std::int64_t kLargeTableRows = 100'000'000;
  return table.rows.value_or(0) > kLargeTableRows ? Severity::Warning : Severity::Advice;
}

Report& Reporter::add(const Location& location, std::string message) {
  return reports_.emplace_back(Finding{.rule = std::string(rule_.name),
                                       .severity = rule_.severity,
                                       .consequence = rule_.consequence,
                                       .model = model_,
                                       .message = std::move(message),
                                       .primary = {location.valid() ? location : start_, {}}});
}

}  // namespace inclint::rules
