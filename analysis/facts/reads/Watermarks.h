#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/facts/model/ModelFacts.h"
#include "analysis/facts/rows/Flow.h"
#include "analysis/time/Containment.h"

/// How a model reads its own table to find where the last run stopped.
namespace inclint {

/// The conditions of the result that compare new rows with the greatest value that is stored.
std::vector<const Condition*> watermarkConditions(const Flow& flow);

/// How far behind its anchor a condition starts. Empty if that is not known.
std::optional<time::Reach> reachOf(const Flow& flow, const Condition& condition);

/// Where a rendering reads the model's own table. An unused CTE counts, as most warehouses resolve it.
/// Empty too for a run that is missing or was not understood.
std::optional<Location> findOwnRead(const Run* run);

/// The columns that are read from the model's own table, and that the run fails without.
std::vector<NameClue> ownColumnsRead(const Flow& flow);

struct UnlikeWatermark {
  const Condition* condition = nullptr;
  OutputValue stored;
};

/// The watermarks whose stored column provably has another origin than the value that it is compared with.
std::vector<UnlikeWatermark> findUnlikeWatermarks(const Flow& flow);

/// A load time that the filtered table has too.
std::optional<std::string> loadTimeBeside(const Flow& flow, const Condition& condition, const ProjectFacts& parents);

/// Whether a condition of the result is an alternative by which late rows may get in, such as one on a load time.
bool followsArrival(const Flow& flow);

/// Whether the query leaves out the current day, so that only complete ones are stored.
bool stopsBeforeNow(const Flow& flow);

/// One watermark that serves different tables in different arms of a union, in the model or in a view that it reads.
struct SharedWatermark {
  const Condition* condition = nullptr;
  std::vector<std::string> tables;
  bool sources = false;  ///< Neither table is a model, so each has a loader of its own.
};

std::optional<SharedWatermark> findSharedWatermark(const Flow& flow, const ProjectFacts& parents);

}  // namespace inclint
