#include "analysis/facts/lineage/Columns.h"

#include <algorithm>
#include <unordered_set>

#include "analysis/facts/lineage/SharedAnswers.h"
#include "frontend/basic/Limits.h"
#include "frontend/basic/Strings.h"

namespace inclint {
namespace {

OutputColumns unknownColumns(std::string why) {
  return {.unknownBecause = std::move(why)};
}

class StarExpander {
 public:
  StarExpander(const ProjectFacts& facts, bool typed)
      : facts_(facts), project_(facts.project()), typed_(typed), tables_(facts.shared().columns) {}

  OutputColumns expand(const std::vector<OutputSummary>& outputs, const dbt::Properties* properties = nullptr) {
    OutputColumns result{.complete = true, .expanded = true};
    for (const OutputSummary& output : outputs) {
      if (const auto* column = std::get_if<ColumnSummary>(&output)) {
        OutputColumn& copy = result.columns.emplace_back(column->column);
        if (typed_ && properties != nullptr)
          copy.type = declaredType(*properties, copy.name);
        if (typed_ && copy.type.empty())
          copy.type = typeOf(column->ancestry);
      } else {
        const auto& star = std::get<StarSummary>(output);
        append(result, star, behind(star));
      }
    }
    return result.columns.size() > limits::kColumns ? unknownColumns("there are too many columns") : result;
  }

 private:
  static void append(OutputColumns& result, const StarSummary& star, const OutputColumns& more) {
    for (const OutputColumn& column : more.columns) {
      if (std::ranges::count(star.except, lower(column.name)) == 0)
        result.columns.push_back(column);
    }
    if ((result.complete && !more.complete) || (result.expanded && !more.expanded))
      result.unknownBecause = more.unknownBecause;
    if (more.reachesSource && !result.reachesSource)
      result.star = star.location;
    result.complete = result.complete && more.complete;
    result.expanded = result.expanded && more.expanded;
    result.reachesSource = result.reachesSource || more.reachesSource;
  }

  OutputColumns behind(const StarSummary& star) {
    if (!star.table)
      return unknownColumns("a part of the select list is not known");
    const std::string name = "`" + star.table->name + "`";
    if (!star.table->node)
      return {.unknownBecause = name, .reachesSource = !star.table->missing};
    const dbt::NodeId node = *star.table->node;
    const auto columns = star.table->own ? nullptr : tables_.get({node, typed_}, [&] { return ofTable(node, name); });
    return columns ? *columns : unknownColumns(name + " reads all its own columns");
  }

  OutputColumns ofTable(dbt::NodeId node, const std::string& name) {
    const dbt::Properties& properties = project_.properties(node);
    const Summary& summary = facts_.summary(node);
    const bool known = properties.catalogColumns || properties.contractEnforced;
    const bool closed = std::ranges::none_of(summary.outputs, [](const OutputSummary& output) {
      return std::holds_alternative<StarSummary>(output) && !std::get<StarSummary>(output).table;
    });
    // The query is newer than any catalog, so it wins wherever it names its columns.
    if (summary.whyUnknown.empty() && (closed || (!known && properties.columns.empty())))
      return expand(summary.outputs, &properties);

    OutputColumns result{.complete = known, .reachesSource = project_.node(node).kind == dbt::NodeKind::Source};
    for (const dbt::DeclaredColumn& column : properties.knownColumns())
      result.columns.push_back({column.name, column.quoted, column.type, column.location});
    result.expanded = known || !result.columns.empty();
    if (!known)
      result.unknownBecause = result.reachesSource || summary.whyUnknown.empty() ? name : summary.whyUnknown;
    return result;
  }

  static std::string declaredType(const dbt::Properties& properties, const std::string& name) {
    for (const dbt::DeclaredColumn& column : properties.knownColumns()) {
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
  decltype(SharedAnswers::columns)::Walk tables_;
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
