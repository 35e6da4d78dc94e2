#include "analysis/lint/Cause.h"

namespace inclint::rules {

Cause Cause::sqlAt(const Location& location) {
  Cause cause(Kind::Sql, {});
  cause.file_ = location.span.file;
  cause.begin_ = location.span.begin;
  cause.call_ = location.call.begin;
  return cause;
}

Cause Cause::setting(std::string_view key) {
  if (key == "predicates")
    return predicates();
  if (key == "partitioned_by")
    return partitioning();
  return {Kind::Setting, std::string(key)};
}

}  // namespace inclint::rules
