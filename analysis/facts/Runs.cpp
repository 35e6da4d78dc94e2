#include "analysis/facts/Runs.h"

namespace inclint {

Runs renderAndBind(const dbt::Project& project, dbt::NodeId model, dbt::Mode mode) {
  dbt::RenderResult result = project.render(model, {.mode = mode});
  Runs runs{.failure = std::move(result.failure), .truncated = result.truncated, .inputs = std::move(result.inputs)};
  for (dbt::Rendering& rendering : result.variants) {
    Run& run = runs.all.emplace_back(Run{.rendering = std::move(rendering)});
    auto bound = Statement::bind(project, model, run.rendering.text);
    if (auto* error = std::get_if<ir::BindError>(&bound))
      run.error = std::move(*error);
    else
      run.statement = std::move(std::get<0>(bound));
  }
  return runs;
}

}  // namespace inclint
