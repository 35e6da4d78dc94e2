#pragma once

#include <cstdint>
#include <unordered_set>
#include <vector>

#include "analysis/facts/Statement.h"

namespace inclint {

/// The operands of the `and`s and `or`s in the conditions of a filter or a join. Other relations have none.
std::vector<ir::ScalarId> testsOf(const ir::Query& query, ir::RelId rel);

/// Tests by how they are written, whatever the case and layout, to find those of one rendering in another.
class Spellings {
 public:
  void add(const Statement& statement, ir::ScalarId test);
  bool contains(const Statement& statement, ir::ScalarId test) const;

 private:
  std::unordered_set<std::uint64_t> hashes_;
};

Spellings spellingsOf(const Statement& statement);

}  // namespace inclint
