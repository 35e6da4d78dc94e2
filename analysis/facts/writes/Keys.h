#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "analysis/facts/model/ModelFacts.h"
#include "analysis/facts/rows/Grain.h"

/// What a model's `unique_key` is made of, and whether it identifies a row.
namespace inclint {

struct Key {
  std::vector<OutputValue> columns;
  /// The values that it is built from, with hashes, concatenations and casts taken apart.
  std::vector<TermId> parts;
  bool onlyPeriods = false;  ///< Each part is a day, a month or the like.
  Location location;

  /// "`a` and `b`"
  std::string describe() const;
};

/// Empty unless rows are matched by a key whose every column is found in the output.
std::optional<Key> keyOf(const ModelFacts& model);

/// Something that tells rows apart and that the key lacks.
struct MissingKeyPart {
  GrainPart part;
  /// The key cannot determine it. Otherwise it may be just an attribute of the key, as in `group by id, name`.
  bool independent = false;
};

/// The strongest evidence, if there is any, that the result has several rows for one key.
std::optional<MissingKeyPart> findFinerGrain(const ModelFacts& model, const Key& key);

/// Why one row gets different keys in different runs.
struct KeyDrift {
  enum class Kind : std::uint8_t {
    Random,
    Clock,
    RowNumber,
    ChangingAttribute,
    MovingAggregate,
    LatestRow,
    BeyondUnique
  };

  Kind kind = Kind::Random;
  NameClue cause;
  std::string uniqueColumn;  ///< For `BeyondUnique`: the column that is unique without `cause`.
  std::string assumption;
};

std::optional<KeyDrift> findKeyDrift(const ModelFacts& model, const Key& key);

}  // namespace inclint
