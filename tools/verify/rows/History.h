#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "tools/verify/translate/Algebra.h"

namespace inclint::verify {

struct Event {
  enum class Kind : std::uint8_t {
    Arrives,  ///< The rows of `pattern` are added.
    Changes,  ///< This and the next two concern the row that the event `id` added to `input`.
    Vanishes,
    Repeats,
  };
  Kind kind = Kind::Arrives;
  Instant at;
  Instant happened;  ///< Before `at` for a late row.
  std::size_t id = 0;
  std::size_t pattern = 0;
  InputId input{};
  std::size_t entity = 0;
  int amount = 1;
  std::uint64_t salt = 0;  ///< Decides what is left to chance.

  bool lags = false;       ///< Its loader is behind the others, so that its update time is `happened` too.
  bool deviates = false;   ///< A filter drops it.
  bool unmatched = false;  ///< The rows that outer joins look up are missing.
  std::optional<FieldId> nullField;

  /// Whether it gives the first build a row.
  bool isPlain() const { return kind == Kind::Arrives && !deviates && !unmatched && !nullField; }
};

/// What happens to the inputs, and when the model runs. The first run builds the table.
struct History {
  std::vector<Instant> runs;
  std::vector<Event> events;  ///< In order of `at`. A run sees those up to its own time.
  bool startsEmpty = false;
};

}  // namespace inclint::verify
