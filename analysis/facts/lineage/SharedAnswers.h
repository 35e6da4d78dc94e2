#pragma once

#include <utility>

#include "analysis/facts/lineage/GraphMemo.h"
#include "analysis/facts/lineage/Lineage.h"

namespace inclint {

/// What has been found out about the columns of a project's nodes.
struct SharedAnswers {
  Lineage::Definitions definitions;
  Lineage::DefinedTraits traits;
  /// By node, and whether types were asked for.
  GraphMemo<std::pair<dbt::NodeId, bool>, OutputColumns> columns;
};

}  // namespace inclint
