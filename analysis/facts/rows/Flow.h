#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "analysis/facts/filters/Slice.h"
#include "analysis/facts/lineage/Lineage.h"
#include "analysis/facts/rows/Once.h"
#include "analysis/plan/WritePlan.h"

namespace inclint {

/// A column of a query's result.
struct OutputValue {
  std::string name;  ///< In lower case.
  ir::ColumnId column{};
  TermId term{};
  Location location;  ///< Its entry in the select list.
};

/// How rows and values move through one rendering of a model. Its parts fill in on demand, so it is for one thread.
class Flow {
 public:
  struct Inputs {
    const dbt::Project& project;
    dbt::NodeId model;
    const plan::WritePlan& plan;
    Statement& statement;
    const dbt::Rendering& rendering;
    const Spellings* first = nullptr;       ///< See `Slices::Inputs`.
    const ProjectFacts* parents = nullptr;  ///< See `Lineage`.
  };

  explicit Flow(const Inputs& inputs);
  Flow(const Flow&) = delete;
  Flow& operator=(const Flow&) = delete;

  const Statement& statement() const { return in_.statement; }
  const ir::Query& query() const { return in_.statement.query(); }
  const plan::WritePlan& plan() const { return in_.plan; }
  /// Null while a summary is made, which reads no other model.
  const ProjectFacts* parents() const { return in_.parents; }
  const RowTree& tree() const { return tree_; }
  const ThresholdContext& thresholdContext() const { return context_; }
  const Slices& slices() const { return *slices_; }
  Terms& terms() const { return terms_; }
  Lineage& lineage() const { return lineage_; }
  const Term& operator[](TermId id) const { return terms_[id]; }

  /// The rows that the query returns.
  const Slice& slice() const { return slices_->of(tree_.root()); }
  /// The conditions of `slice`, each once.
  const std::vector<const Condition*>& conditions() const;

  std::optional<OutputValue> output(const std::string& name) const;
  /// The output that a setting such as `event_time` names.
  std::optional<OutputValue> outputFor(const Text& setting) const;
  /// The outputs that the query names, which leaves out those behind a `*` on a table.
  const std::vector<OutputValue>& outputs() const;

  const Traits& traits(TermId id) const;
  /// With what is declared on the model itself.
  Traits traits(const OutputValue& output) const;
  const Traits& subjectTraits(const Condition& condition) const;

  /// Whether the user has declared how late the rows are that its conditions look at.
  bool isDescribed() const;
  /// Whether a name in its lineage says that it changes. Beside a city or a postcode, `state` does not.
  bool isChangingAttribute(const Traits& traits) const;

  const Table& table(const RowNode& scan) const { return statement().table(scan.relId); }
  InputColumn inputOf(TermId stored) const;
  /// A column's name, or else the SQL of the value.
  std::string nameOf(TermId id) const;
  Location locate(TermId id) const { return statement().locate(terms_[id].range); }
  std::string quote(const Condition& condition) const { return statement().quote(condition.range); }
  std::string quoteSubject(const Condition& condition) const;

  /// A fact that is asked for many times, computed for the first of them.
  template <auto Compute>
  const auto& once() const {
    return once_.get<Compute>(*this);
  }

 private:
  void applyOwnDeclarations(Traits& traits, TermId id) const;

  Inputs in_;
  const RowTree& tree_;
  Terms& terms_;
  mutable Lineage lineage_;
  ThresholdContext context_;
  std::unique_ptr<Slices> slices_;
  mutable std::optional<std::vector<const Condition*>> conditions_;
  mutable std::optional<std::vector<OutputValue>> outputs_;
  mutable std::unordered_map<TermId, Traits> traits_;
  mutable std::map<std::pair<ir::ScalarId, TermId>, Traits> subjectTraits_;
  Once once_;
};

}  // namespace inclint
