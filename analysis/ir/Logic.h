#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <unordered_map>

#include "analysis/ir/Query.h"

namespace inclint::ir {

/// How a value is computed, in a form that can be compared between queries. It is blind to layout, case, aliases, the
/// spelling of a construct and the division of a query into CTEs, and to which rows the outer query reads.
struct Logic {
  std::uint64_t steps = 0;     ///< The operations, and the names of the stored columns that they start from.
  std::uint64_t tables = 0;    ///< Which table each of those columns is in.
  std::uint64_t unknowns = 0;  ///< The holes and unresolved names in it.
  bool tablesAreKnown = true;
};

class LogicReader {
 public:
  /// `tableName` gives a Scan a name that is the same in each query to be compared.
  LogicReader(const Query& query, std::function<std::string(RelId)> tableName)
      : query_(query), tableName_(std::move(tableName)) {}

  Logic of(ColumnId column);

 private:
  Logic of(ScalarId scalar);
  Logic of(RelId rel);
  Logic read(ColumnId id);
  Logic read(ScalarId id);
  Logic read(RelId id);
  Logic ofArms(const Combined& combined);

  const Query& query_;
  std::function<std::string(RelId)> tableName_;
  std::unordered_map<ColumnId, Logic> columns_;
  std::unordered_map<ScalarId, Logic> scalars_;
  std::unordered_map<RelId, Logic> rels_;
};

}  // namespace inclint::ir
