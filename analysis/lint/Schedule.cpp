#include "analysis/lint/Schedule.h"

#include <algorithm>

#include "frontend/basic/Parallel.h"

namespace inclint {

std::vector<ScheduledModel> parentsFirst(const dbt::Project& project, const std::vector<dbt::NodeId>& models,
                                         unsigned threads) {
  // Threads would otherwise wait for each other to parse the parents that their models share.
  parallelFor(models.size(), threads, [&](std::size_t i) { project.config(models[i]); });
  std::vector<std::vector<dbt::NodeId>> parents(models.size());
  parallelFor(models.size(), threads, [&](std::size_t i) { parents[i] = project.parents(models[i]); });

  std::vector<std::vector<std::size_t>> readers(models.size());
  std::vector<std::size_t> awaited(models.size());
  std::vector<std::size_t> order;
  for (std::size_t i = 0; i < models.size(); ++i) {
    for (const dbt::NodeId parent : parents[i]) {
      if (const auto found = std::ranges::lower_bound(models, parent); found != models.end() && *found == parent) {
        readers[static_cast<std::size_t>(found - models.begin())].push_back(i);
        ++awaited[i];
      }
    }
    if (awaited[i] == 0)
      order.push_back(i);
  }
  for (std::size_t done = 0; done < order.size(); ++done) {
    for (const std::size_t reader : readers[order[done]]) {
      if (--awaited[reader] == 0)
        order.push_back(reader);
    }
  }
  // What is left lies on a cycle, or after one.
  for (std::size_t i = 0; i < models.size(); ++i) {
    if (awaited[i] > 0)
      order.push_back(i);
  }

  std::vector<ScheduledModel> schedule;
  for (const std::size_t position : order)
    schedule.push_back({position, !readers[position].empty()});
  return schedule;
}

}  // namespace inclint
