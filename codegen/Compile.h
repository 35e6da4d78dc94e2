#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "analysis/plan/Batches.h"
#include "codegen/Script.h"
#include "frontend/dbt/Node.h"

namespace inclint {
class ProjectFacts;
}

namespace inclint::codegen {

struct Request {
  enum class Output : std::uint8_t { Statements, QueryOnly, BatchesOnly };

  Output output = Output::Statements;
  bool tablesExist = true;
  bool fullRefresh = false;
  Instant now;
  /// `--event-time-start` and `--event-time-end`.
  std::optional<plan::Batch> backfill;
  /// Turns an absolute path into the one that messages show.
  std::function<std::string(const std::string&)> showPath = [](const std::string& path) { return path; };
};

/// Everything that `dbt run` would send for one model. Thread-safe.
Script compileModel(const ProjectFacts& facts, dbt::NodeId model, const Request& request);

}  // namespace inclint::codegen
