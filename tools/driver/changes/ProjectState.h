#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "tools/driver/findings/ProjectLint.h"

namespace inclint::cli {

/// Names a node among several projects: the project's folder and the node's unique id. With an empty id, the project.
using NodeKey = std::pair<std::string, std::string>;
/// Names an instance of a finding among several projects, before and after an edit.
using FindingKey = std::tuple<std::string, std::string, std::string>;
FindingKey keyOf(const ProjectSite& site, const Reported& finding);

struct SettingState {
  std::uint64_t value = 0;          ///< A hash. That of a hook covers the SQL that it renders.
  std::vector<std::string> places;  ///< Where the key and the value are written. Nodes that share a place share edits.
};

/// All that an edit could change in a node.
struct NodeState {
  enum class Purpose : std::uint8_t { TableName, FirstBuild, IncrementalRun, Batch };

  std::string name;
  std::string materialized;
  bool isAnalyzed = true;
  std::map<std::string, SettingState> settings;
  /// Hashes of the SQL, by what it is for. A node has only those that apply to its materialization and strategy.
  std::map<Purpose, std::uint64_t> sql;
  std::set<std::string> parents;
};

struct FindingState {
  NodeKey node;
  Reported reported;
};

/// Whole projects, rendered and linted with every rule, whatever the command line selects or a baseline accepts.
struct ProjectState {
  std::map<NodeKey, NodeState> nodes;
  std::map<FindingKey, FindingState> findings;
};

ProjectState stateOf(const std::vector<ProjectSite>& sites, const LintOptions& options, const FileSystem& files);

}  // namespace inclint::cli
