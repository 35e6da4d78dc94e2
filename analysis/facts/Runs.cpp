#include "analysis/facts/Runs.h"

#include "frontend/basic/Format.h"
#include "frontend/basic/Limits.h"

namespace inclint {

Runs renderAndBind(const dbt::Project& project, dbt::NodeId model, dbt::Mode mode) {
  dbt::RenderResult result = project.render(model, {.mode = mode});
  Runs runs{.failure = std::move(result.failure), .truncated = result.truncated, .inputs = std::move(result.inputs)};
  std::size_t nodes = 0;
  for (dbt::Rendering& rendering : result.variants) {
    Run& run = runs.all.emplace_back(Run{.rendering = std::move(rendering)});
    if (nodes > limits::kSqlNodesOfOutcomes) {
      run.error = {ir::BindError::Kind::Limit,
                   format("the outcomes of unknown conditions have more columns and operands than the limit of {}",
                          limits::kSqlNodesOfOutcomes)};
      continue;
    }
    auto bound = Statement::bind(project, model, run.rendering.text);
    if (auto* error = std::get_if<ir::BindError>(&bound)) {
      nodes += error->kind == ir::BindError::Kind::Limit ? limits::kSqlNodes : 0;
      run.error = std::move(*error);
    } else {
      run.statement = std::move(std::get<0>(bound));
      nodes += run.statement->query().scalarCount() + run.statement->query().columnCount();
    }
  }
  return runs;
}

}  // namespace inclint
