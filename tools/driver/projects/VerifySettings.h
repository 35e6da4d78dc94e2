#pragma once

#include <string>

#include "tools/driver/projects/Workspace.h"
#include "tools/verify/Trial.h"

namespace inclint::cli {

/// The path of a DuckDB program that works. Throws `Failure`, saying how to get one.
const std::string& requireEngine();

/// The engine, and what the project's `.inclint.yml` says.
verify::Settings verifySettings(const OpenProject& open);

/// Whether a model is enabled, and is incremental or may be.
bool isVerifiable(const dbt::Project& project, dbt::NodeId model);

}  // namespace inclint::cli
