#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tools/verify/run/Process.h"

namespace inclint::verify {

/// The path of DuckDB's `duckdb` program: `INCLINT_DUCKDB`, or the one that is installed with inclint, or one on the
/// `PATH`. Empty if there is none.
std::optional<std::string> findEngine(const std::string& ownFolder);

/// Why the program at a path cannot serve. Empty if it can.
std::string whyUnusable(const std::string& path);

/// Thrown when the engine passes its cap on time or memory, and is gone.
struct Exhausted {};

/// A database in memory, which can reach no file, network or extension.
class Engine {
 public:
  explicit Engine(const std::string& path);

  struct Reply {
    /// For each query of the form `select to_json([..])`, its rows, sorted.
    std::vector<std::vector<std::string>> results;
    std::string error;  ///< The first.
  };
  /// The statements go on after an error. Each of `queries` runs after them.
  Reply run(const std::string& statements, const std::vector<std::string>& queries = {});

 private:
  Process process_;
};

}  // namespace inclint::verify
