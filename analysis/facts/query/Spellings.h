#pragma once

#include <cstdint>
#include <unordered_set>
#include <vector>

#include "analysis/facts/query/Statement.h"

namespace inclint {

/// The operands of the `and`s and `or`s in the conditions of a filter or a join. Other relations have none.
std::vector<ir::ScalarId> testsOf(const ir::Query& query, ir::RelId rel);

/// Tests and tables by how they are written, whatever the case and layout, to find those of one rendering in another.
class Spellings {
 public:
  void add(const Statement& statement, ir::ScalarId test);
  bool contains(const Statement& statement, ir::ScalarId test) const;

  void addTables(const Statement& statement);
  /// `table` is a `Scan` or an `OpaqueRel`.
  bool hasTable(const ir::Rel& table) const;
  /// Whether it names a table that the statement does not.
  bool hasTableBeyond(const Statement& statement) const;

 private:
  std::unordered_set<std::uint64_t> hashes_;
  std::unordered_set<std::uint64_t> tables_;
  std::unordered_set<std::uint64_t> unknownTables_;
};

Spellings spellingsOf(const Statement& statement);

}  // namespace inclint
