#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "frontend/basic/Calendar.h"

namespace inclint::plan {

/// The times `[start, end)`, in UTC.
struct Batch {
  Instant start;
  Instant end;

  bool operator==(const Batch&) const = default;
};

/// The span of an incremental run: the batch that holds `now`, and `lookback` earlier ones.
Batch incrementalSpan(TimeUnit size, std::int64_t lookback, Instant now);
/// The span of a first run or a full refresh.
Batch fullSpan(TimeUnit size, Instant begin, Instant now);
/// The span of a run with `--event-time-start` and `--event-time-end`.
Batch backfillSpan(TimeUnit size, Instant start, Instant end);

/// Cuts a span as dbt does, into at least one batch. Empty past `limits::kBatches`.
std::optional<std::vector<Batch>> cutIntoBatches(const Batch& span, TimeUnit size);

/// A batch as dbt's log names it: "2025", "2025-03", "2025-03-14" or "2025-03-14T09".
std::string batchLabel(Instant start, TimeUnit size);
/// `model.batch.id`, which ends the names of temporary relations: the label without its hyphens.
std::string batchId(Instant start, TimeUnit size);

}  // namespace inclint::plan
