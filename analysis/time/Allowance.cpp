#include "analysis/time/Allowance.h"

#include <utility>

#include "frontend/basic/Format.h"

namespace inclint::time {
namespace {

thread_local Allowance* current = nullptr;

}  // namespace

Allowance::Allowance(std::size_t steps) : limit_(steps), outer_(std::exchange(current, this)) {}

Allowance::~Allowance() {
  current = outer_;
}

void Allowance::spend(std::size_t steps) {
  if (current == nullptr)
    return;
  current->used_ += steps;
  if (current->used_ > current->limit_)
    throw Spent(format("comparing its time windows takes more than the limit of {} steps", current->limit_));
}

void Allowance::spendOnce(std::shared_ptr<const void> answer, std::size_t steps) {
  if (current != nullptr && current->paid_.insert(std::move(answer)).second)
    spend(steps);
}

}  // namespace inclint::time
