#pragma once

#include "frontend/jinja/values/Value.h"

namespace inclint::dbt {

/// What dbt's `set()` gives. Python's order is arbitrary, and this keeps that of insertion.
jinja::Value makeSet(const jinja::List& items);

}  // namespace inclint::dbt
