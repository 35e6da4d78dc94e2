#include "frontend/dbt/Workspace.h"

namespace inclint::dbt {

Workspace::Workspace(std::unique_ptr<Invocation> given, const Data& projectFile, Catalog tables)
    : invocation(std::move(given)),
      packages(loadPackages(*invocation, projectFile, errors)),
      files(findProjectFiles(*invocation, packages, errors)),
      macros(*invocation, files.macros),
      properties(*invocation, files.properties),
      nodes(*invocation, packages, files, properties, errors),
      catalog(std::move(tables)),
      cache(*this),
      states(nodes.size()),
      wholeProperties(files.properties.size()) {
  for (const std::vector<FileSummary>* summaries : {&properties.files(), &macros.files()}) {
    for (const FileSummary& summary : *summaries) {
      if (summary.error)
        errors.push_back(*summary.error);
    }
  }
}

NodeState& Workspace::state(NodeId id) const {
  return *states[indexOf(id)].get([] { return std::make_unique<NodeState>(); });
}

}  // namespace inclint::dbt
