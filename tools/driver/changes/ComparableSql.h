#pragma once

#include <string>

#include "frontend/dbt/Project.h"

namespace inclint::cli {

/// What a rendering would send, in all its outcomes, in a form that can be compared between two openings of a project.
/// Comments ahead of the query are left out.
std::string comparableSql(const dbt::Project& project, const dbt::RenderResult& result);

}  // namespace inclint::cli
