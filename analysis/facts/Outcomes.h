#pragma once

#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "analysis/facts/ModelFacts.h"

namespace inclint {

/// What is unknown about a symbol, and how to supply it.
std::string whyUnknown(const dbt::Project& project, Symbol hole);

/// Renders and binds a model, and pairs each first build with an incremental run that takes the same decisions.
class Outcomes {
 public:
  Outcomes(const ProjectFacts& project, dbt::NodeId model);
  Outcomes(const Outcomes&) = delete;
  Outcomes& operator=(const Outcomes&) = delete;

  /// Empty unless the model is incremental.
  const plan::WritePlan& plan() const { return plan_; }
  /// Never empty. Either all have a flow or none has.
  const std::vector<ModelFacts>& all() const { return all_; }
  const std::optional<dbt::Failure>& failure() const { return failure_; }
  /// Why the model's SQL was not fully analyzed. Empty if it was.
  const std::string& whyPartial() const { return whyPartial_; }

 private:
  std::vector<const Run*> render(dbt::Mode mode);
  void pair(const std::vector<const Run*>& firsts, const std::vector<const Run*>& incrementals);
  void noteBindError(const Run& run, dbt::Mode mode);
  void notePartial(std::string reason);

  const ProjectFacts& project_;
  dbt::NodeId model_;
  plan::WritePlan plan_;
  std::deque<Run> runs_;
  std::vector<ModelFacts> all_;
  std::optional<dbt::Failure> failure_;
  std::string whyPartial_;
  bool tooManyOutcomes_ = false;
};

}  // namespace inclint
