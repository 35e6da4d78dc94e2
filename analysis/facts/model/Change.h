#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/facts/lineage/ProjectFacts.h"
#include "analysis/plan/WritePlan.h"

namespace inclint {

/// A setting whose effective value differs. The values are worded for a message, and are empty when it is not set.
struct SettingChange {
  std::string setting;
  std::string before;
  std::string after;
  Location location;
};

struct BeginChange {
  Instant before;
  Instant after;
  Location location;
};

struct ChangedColumn {
  std::string name;
  Location location;  ///< Invalid for a column that was removed.
};

/// What a revision changes in an incremental model that rows stored before it do not follow. Locations are in the new
/// revision.
///
/// It cannot see a change that involves anything unknown, a change of the rows that the query reads or groups, or a
/// change in how a parent computes a column.
struct Change {
  plan::SchemaChange onSchemaChange = plan::SchemaChange::Ignore;
  bool refusesFullRefresh = false;
  bool isMicrobatch = false;

  std::optional<BeginChange> begin;
  std::vector<SettingChange> settings;
  std::vector<ChangedColumn> added;
  std::vector<ChangedColumn> removed;
  std::vector<ChangedColumn> recomputed;
};

/// Compares a model of `work` with its namesake in `base`. Empty unless both are there, enabled and incremental.
std::optional<Change> changeOf(const ProjectFacts& base, const ProjectFacts& work, dbt::NodeId model);

}  // namespace inclint
