#pragma once

#include <string>

#include "analysis/ir/Query.h"

namespace inclint::ir {

/// A stable text for tests and debugging: one line for each relation that the root reads, in order of id.
/// Relations are written `#2`, and a column is its relation and its name: `#2.id`.
std::string dump(const Query& query);

std::string dump(const Query& query, ScalarId scalar);

/// A column and where its values come from, as far as they are passed on unchanged.
std::string dump(const Query& query, ColumnId column);

}  // namespace inclint::ir
