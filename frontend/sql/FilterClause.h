#pragma once

#include "frontend/basic/Span.h"

namespace inclint::sql {

/// Where an `on` or a `where` stands with its condition.
struct FilterClause {
  Range extent;  ///< All that lies between the tokens before and after it, or up to the end of the text.
  bool on = false;
  bool where = false;
};

}  // namespace inclint::sql
