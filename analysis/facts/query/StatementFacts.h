#pragma once

#include "analysis/facts/query/Ancestry.h"
#include "analysis/facts/query/RowTree.h"
#include "analysis/facts/query/Terms.h"

namespace inclint {

/// The facts that follow from a statement alone. Every `Flow` over the statement shares them.
struct StatementFacts {
  explicit StatementFacts(const Statement& statement)
      : tree(statement.query()), terms(statement, tree), ancestries(statement) {}

  RowTree tree;
  Terms terms;
  Ancestries ancestries;
};

}  // namespace inclint
