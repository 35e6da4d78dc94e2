#include "codegen/Columns.h"

#include <algorithm>
#include <unordered_set>

#include "frontend/basic/Strings.h"
#include "frontend/basic/Symbol.h"

namespace inclint::codegen {

bool areKnown(const Columns& columns) {
  return std::none_of(columns.begin(), columns.end(),
                      [](const Column& column) { return findHole(column.name).has_value(); });
}

Columns missingFrom(const Columns& columns, const Columns& others) {
  std::unordered_set<std::string> names;
  for (const Column& other : others)
    names.insert(lower(other.name));
  Columns missing = columns;
  std::erase_if(missing, [&](const Column& column) { return names.contains(lower(column.name)); });
  return missing;
}

Strings namesOf(const Columns& columns) {
  Strings names;
  for (const Column& column : columns)
    names.push_back(column.name);
  return names;
}

Columns columnsNamed(const Strings& names) {
  Columns columns;
  for (const std::string& name : names)
    columns.push_back({name});
  return columns;
}

}  // namespace inclint::codegen
