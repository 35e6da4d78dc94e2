#pragma once

#include "frontend/dbt/Workspace.h"

namespace inclint::dbt {

const NodeEntry& entryOf(const Workspace& workspace, NodeId id);

const Properties& propertiesOf(const Workspace& workspace, NodeId id);

/// See `Project::documentation`.
Data documentationOf(const Workspace& workspace, NodeId id);

}  // namespace inclint::dbt
