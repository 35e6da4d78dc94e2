#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "analysis/facts/model/Outcomes.h"
#include "analysis/facts/proof/Obligations.h"
#include "analysis/lint/Finding.h"

namespace inclint {

/// The answer to one obligation.
struct Verdict {
  enum class State : std::uint8_t { Proved, Unknown, Refuted };

  Obligation obligation = Obligation::Complete;
  State state = State::Unknown;
  /// What a proof assumes, why there is none, or the messages of the findings that refute it.
  std::vector<std::string> notes;
};

struct Proof {
  std::vector<Verdict> verdicts;  ///< One for each of `kObligations`.
};

std::string_view nameOf(Verdict::State state);

/// `report` has the model's findings, before any setting, comment or baseline takes one away.
Proof proofOf(const Outcomes& outcomes, const ModelReport& report);

/// Whether each verdict of `proofOf` is a proof. It stops at the first that is not.
bool isProved(const Outcomes& outcomes, const ModelReport& report);

}  // namespace inclint
