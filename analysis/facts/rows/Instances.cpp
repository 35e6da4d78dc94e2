#include "analysis/facts/rows/Instances.h"

#include <chrono>
#include <set>

#include "frontend/basic/Strings.h"

namespace inclint {

std::string columnsBehind(const Flow& flow, const std::vector<TermId>& values) {
  std::set<std::string> names;
  for (const TermId id : flow.terms().closure(values)) {
    if (flow[id].kind == Term::Kind::Stored)
      names.insert(lower(flow[id].name));
  }
  return join({names.begin(), names.end()}, ",");
}

time::Duration lengthOf(const time::Gap& gap) {
  if (!gap.youngest || !gap.oldest)
    return time::Duration::max();
  return *gap.oldest - *gap.youngest + std::chrono::days(gap.dates ? 1 : 0);
}

}  // namespace inclint
