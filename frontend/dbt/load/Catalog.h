#pragma once

#include <string>
#include <unordered_map>
#include <variant>
#include <vector>

#include "frontend/basic/SourceManager.h"
#include "frontend/dbt/Node.h"

namespace inclint::dbt {

/// The columns of existing tables, in order, by the unique ids of their nodes.
using Catalog = std::unordered_map<std::string, std::vector<DeclaredColumn>>;

/// Reads the `catalog.json` that `dbt docs generate` writes.
std::variant<Catalog, Error> readCatalog(SourceManager& sources, const std::string& path);

}  // namespace inclint::dbt
