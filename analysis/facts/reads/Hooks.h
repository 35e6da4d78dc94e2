#pragma once

#include "analysis/facts/model/ModelFacts.h"
#include "analysis/facts/rows/Flow.h"

namespace inclint {

/// Whether a hook deletes from the model's own table on an incremental run. A hook that is unknown may.
bool hookMayDelete(const ModelFacts& model);

/// Whether a pre-hook may delete all the stored rows that `filter` selects. It does, unless its window is provably
/// narrower. Without a filter, any delete may.
bool preHookMayClear(const ModelFacts& model, const Condition* filter);

/// Whether a hook names a table that `node` reads, other than the model's own. It may then mark rows as done there.
bool hookNamesInput(const ModelFacts& model, const RowNode& node);

}  // namespace inclint
