#include "frontend/dbt/nodes/Cycles.h"

#include <algorithm>
#include <unordered_set>

#include "frontend/basic/Format.h"
#include "frontend/basic/Strings.h"
#include "frontend/dbt/nodes/Dependencies.h"
#include "frontend/dbt/nodes/References.h"

namespace inclint::dbt {
namespace {

class CycleSearch {
 public:
  CycleSearch(const Workspace& workspace, NodeId start) : workspace_(workspace), start_(start) {}

  std::optional<Error> run() {
    if (!leadsToStart(start_))
      return std::nullopt;
    std::reverse(names_.begin(), names_.end());
    names_.push_back(names_.front());
    return Error{Error::Kind::Template, format("the model depends on itself: {}", join(names_, " -> ")), firstStep_};
  }

 private:
  bool leadsToStart(NodeId id) {
    NodeState& state = workspace_.state(id);
    if (state.reachesNoCycle || !visited_.insert(id).second)
      return false;
    bool isClear = true;
    for (const auto& [parent, location] : directParents(workspace_, id)) {
      if (parent == start_ || leadsToStart(parent)) {
        names_.push_back(workspace_.nodes[id].node.displayName());
        firstStep_ = location;
        return true;
      }
      isClear = isClear && workspace_.state(parent).reachesNoCycle;
    }
    if (isClear)
      state.reachesNoCycle = true;
    return false;
  }

  const Workspace& workspace_;
  NodeId start_;
  std::unordered_set<NodeId> visited_;
  std::vector<std::string> names_;
  Location firstStep_;
};

bool feedsNoCycle(const Workspace& workspace, NodeId id, std::unordered_set<NodeId>& visited) {
  std::atomic<bool>& known = workspace.state(id).feedsNoCycle;
  const auto isClear = [&](NodeId child) { return feedsNoCycle(workspace, child, visited); };
  if (!known && visited.insert(id).second && std::ranges::all_of(childrenOf(workspace, id), isClear))
    known = true;
  return known;
}

}  // namespace

std::optional<Error> cycleThrough(const Workspace& workspace, NodeId id) {
  // The search parses every ancestor. Where the graph is built already, it can rule a cycle out with no parsing.
  if (std::unordered_set<NodeId> visited; workspace.graph.ready() && feedsNoCycle(workspace, id, visited))
    return std::nullopt;
  return CycleSearch(workspace, id).run();
}

}  // namespace inclint::dbt
