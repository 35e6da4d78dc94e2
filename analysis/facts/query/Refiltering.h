#pragma once

#include <optional>

#include "analysis/facts/query/Spellings.h"

namespace inclint {

/// Most first builds are the incremental query with other conditions after `where` and `on`. Showing that takes far
/// less time than binding the text, and tells all that most rules ask of it.
///
/// Gives the tests of `text` if it provably binds, has the relations and columns of `statement`, and does not read the
/// model's own table. Gives nothing when in doubt.
std::optional<Spellings> spellingsIfRefiltered(const Statement& statement, dbt::NodeId model, const Text& text);

}  // namespace inclint
