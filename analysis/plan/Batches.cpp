#include "analysis/plan/Batches.h"

#include "frontend/basic/Limits.h"
#include "frontend/basic/Strings.h"

namespace inclint::plan {
namespace {

// A clock that stands exactly on a boundary still opens the batch that starts there.
Instant endOfCurrentBatch(TimeUnit size, Instant now) {
  return shift(floorTo(now, size), size, 1);
}

}  // namespace

Batch incrementalSpan(TimeUnit size, std::int64_t lookback, Instant now) {
  return {shift(floorTo(now, size), size, -lookback), endOfCurrentBatch(size, now)};
}

Batch fullSpan(TimeUnit size, Instant begin, Instant now) {
  return {floorTo(begin, size), endOfCurrentBatch(size, now)};
}

Batch backfillSpan(TimeUnit size, Instant start, Instant end) {
  return {floorTo(start, size), ceilTo(end, size)};
}

std::optional<std::vector<Batch>> cutIntoBatches(const Batch& span, TimeUnit size) {
  std::vector<Batch> batches = {{span.start, shift(span.start, size, 1)}};
  while (batches.back().end < span.end) {
    if (batches.size() == limits::kBatches)
      return std::nullopt;
    const Instant start = batches.back().end;
    batches.push_back({start, shift(start, size, 1)});
  }
  batches.back().end = span.end;
  return batches;
}

std::string batchLabel(Instant start, TimeUnit size) {
  const std::string time = replaceAll(formatDateTime(start), " ", "T");
  if (size == TimeUnit::Year)
    return time.substr(0, 4);
  if (size == TimeUnit::Month)
    return time.substr(0, 7);
  return time.substr(0, size == TimeUnit::Day ? 10 : 13);
}

std::string batchId(Instant start, TimeUnit size) {
  return replaceAll(batchLabel(start, size), "-", "");
}

}  // namespace inclint::plan
