#pragma once

#include <cstddef>
#include <memory>
#include <stdexcept>
#include <unordered_set>

#include "frontend/basic/Limits.h"

namespace inclint::time {

/// While one lives, the questions that its thread asks about windows share a limit on their work. A step is one shift
/// or truncation of one time.
class Allowance {
 public:
  /// Thrown by the question that passes the limit, and by all later ones.
  struct Spent : std::runtime_error {
    using std::runtime_error::runtime_error;
  };

  explicit Allowance(std::size_t steps = limits::kTimeSteps);
  Allowance(const Allowance&) = delete;
  Allowance& operator=(const Allowance&) = delete;
  ~Allowance();

  static void spend(std::size_t steps);
  /// For an answer that is kept: each allowance pays once, whoever worked it out, so that the outcome does not depend
  /// on which models were checked before. The allowance holds the answer for as long as it lives.
  static void spendOnce(std::shared_ptr<const void> answer, std::size_t steps);

 private:
  std::size_t limit_;
  std::size_t used_ = 0;
  std::unordered_set<std::shared_ptr<const void>> paid_;
  Allowance* outer_;
};

}  // namespace inclint::time
