#include "analysis/facts/Columns.h"

#include <algorithm>
#include <unordered_set>

#include "frontend/basic/Strings.h"

namespace inclint {
namespace {

/// No warehouse allows a table this wide, and `*` over a diamond of refs doubles the width at each level.
constexpr std::size_t kMostExpansionSteps = 50'000;

class StarExpander {
 public:
  StarExpander(const ProjectFacts& facts, bool typed) : facts_(facts), project_(facts.project()), typed_(typed) {}

  OutputColumns expand(const std::vector<OutputSummary>& outputs) {
    addAll(outputs, nullptr);
    return std::move(result_);
  }

 private:
  void addAll(const std::vector<OutputSummary>& outputs, const dbt::Properties* properties) {
    for (const OutputSummary& output : outputs) {
      if (++steps_ > kMostExpansionSteps)
        return giveUp("there are too many columns");
      if (const auto* column = std::get_if<ColumnSummary>(&output)) {
        OutputColumn copy = column->column;
        if (typed_ && properties != nullptr)
          copy.type = declaredType(*properties, copy.name);
        if (typed_ && copy.type.empty())
          copy.type = typeOf(column->ancestry);
        add(std::move(copy));
      } else {
        const bool reached = result_.reachesSource;
        addStar(std::get<StarSummary>(output));
        if (result_.reachesSource && !reached)
          result_.star = std::get<StarSummary>(output).location;
      }
    }
  }

  void add(OutputColumn column) {
    if (std::ranges::find(excepted_, lower(column.name)) == excepted_.end())
      result_.columns.push_back(std::move(column));
  }

  void addStar(const StarSummary& star) {
    if (!star.table)
      return giveUp("a part of the select list is not known");
    if (!star.table->node) {
      result_.reachesSource = true;
      return giveUp("`" + star.table->name + "`");
    }
    const dbt::NodeId node = *star.table->node;
    if (star.table->own || !open_.insert(node).second)
      return giveUp("`" + star.table->name + "` reads all its own columns");
    excepted_.insert(excepted_.end(), star.except.begin(), star.except.end());
    addTable(node, star.table->name);
    excepted_.resize(excepted_.size() - star.except.size());
    open_.erase(node);
  }

  void addTable(dbt::NodeId node, const std::string& name) {
    const dbt::Properties& properties = project_.properties(node);
    const bool isSource = project_.node(node).kind == dbt::NodeKind::Source;
    result_.reachesSource = result_.reachesSource || isSource;
    const Summary& summary = facts_.summary(node);
    const bool known = properties.catalogColumns || properties.contractEnforced;
    const bool closed = std::ranges::none_of(summary.outputs, [](const OutputSummary& output) {
      return std::holds_alternative<StarSummary>(output) && !std::get<StarSummary>(output).table;
    });
    // The query is newer than any catalog, so it wins wherever it names its columns.
    if (summary.whyUnknown.empty() && (closed || (!known && properties.columns.empty())))
      return addAll(summary.outputs, &properties);

    const auto& columns = properties.catalogColumns ? *properties.catalogColumns : properties.columns;
    for (const dbt::DeclaredColumn& column : columns)
      add({column.name, column.quoted, column.type, column.location});
    if (!known)
      giveUp(isSource ? "`" + name + "`" : summary.whyUnknown, !columns.empty());
  }

  void giveUp(std::string why, bool expanded = false) {
    if (result_.complete || (result_.expanded && !expanded))
      result_.unknownBecause = why.empty() ? "a part of a parent's select list is not known" : std::move(why);
    result_.complete = false;
    result_.expanded = result_.expanded && expanded;
  }

  static std::string declaredType(const dbt::Properties& properties, const std::string& name) {
    for (const dbt::DeclaredColumn& column :
         properties.catalogColumns ? *properties.catalogColumns : properties.columns) {
      if (equalsIgnoringCase(column.name, name))
        return column.type;
    }
    return {};
  }

  /// The type of a cast, or that of the column which is only renamed.
  std::string typeOf(const Ancestry& ancestry) const {
    if (!ancestry.typeSpelling.empty() || !ancestry.renamesInput)
      return ancestry.typeSpelling;
    std::string name = ancestry.inputs.front().name;
    std::unordered_set<dbt::NodeId> seen;
    for (std::optional<dbt::NodeId> node = ancestry.inputs.front().table.node; node && seen.insert(*node).second;) {
      if (std::string type = declaredType(project_.properties(*node), name); !type.empty())
        return type;
      const Summary& summary = facts_.summary(*node);
      const ColumnSummary* column = summary.find(name);
      if (column != nullptr && (!column->ancestry.renamesInput || !column->ancestry.typeSpelling.empty()))
        return column->ancestry.typeSpelling;
      if (column != nullptr)
        name = column->ancestry.inputs.front().name;
      node = column != nullptr ? column->ancestry.inputs.front().table.node : firstStarred(summary);
    }
    return {};
  }

  static std::optional<dbt::NodeId> firstStarred(const Summary& summary) {
    for (const OutputSummary& output : summary.outputs) {
      if (const auto* star = std::get_if<StarSummary>(&output); star != nullptr && star->table)
        return star->table->node;
    }
    return std::nullopt;
  }

  const ProjectFacts& facts_;
  const dbt::Project& project_;
  bool typed_;
  OutputColumns result_{.complete = true, .expanded = true};
  std::vector<std::string> excepted_;
  std::unordered_set<dbt::NodeId> open_;
  std::size_t steps_ = 0;
};

}  // namespace

bool OutputColumns::has(std::string_view name) const {
  return std::ranges::any_of(columns, [&](const OutputColumn& each) { return equalsIgnoringCase(each.name, name); });
}

std::vector<std::string> OutputColumns::names() const {
  std::vector<std::string> result;
  result.reserve(columns.size());
  for (const OutputColumn& column : columns)
    result.push_back(column.name);
  return result;
}

OutputColumns expandOutputs(const ProjectFacts& project, const std::vector<OutputSummary>& outputs, bool typed) {
  return StarExpander(project, typed).expand(outputs);
}

}  // namespace inclint
