#pragma once

#include <cstddef>
#include <vector>

#include "frontend/dbt/Project.h"

namespace inclint {

struct ScheduledModel {
  std::size_t position = 0;  ///< In the list of models.
  bool hasReaders = false;   ///< Another model of the list reads it.
};

/// The order in which sorted `models` are linted fastest: level by level, so that a model's summary is made from SQL
/// that is bound already, before a reader asks for it. No result depends on the order.
std::vector<ScheduledModel> parentsFirst(const dbt::Project& project, const std::vector<dbt::NodeId>& models,
                                         unsigned threads);

}  // namespace inclint
