#pragma once

#include <string>
#include <vector>

#include "codegen/Clauses.h"

namespace inclint::codegen {

/// A column, named as the warehouse reports it. A list that is unknown is one column whose name is a hole.
struct Column {
  std::string name;
  std::string type;  ///< Empty if unknown.
};
using Columns = std::vector<Column>;

bool areKnown(const Columns& columns);
/// The columns of `columns` whose names `others` lacks, in any case.
Columns missingFrom(const Columns& columns, const Columns& others);
Strings namesOf(const Columns& columns);
Columns columnsNamed(const Strings& names);

}  // namespace inclint::codegen
