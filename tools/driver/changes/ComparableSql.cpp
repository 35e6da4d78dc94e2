#include "tools/driver/changes/ComparableSql.h"

#include <string_view>

#include "frontend/basic/Codec.h"
#include "frontend/basic/Strings.h"
#include "frontend/basic/Symbol.h"

namespace inclint::cli {
namespace {

std::string_view withoutLeadingComments(std::string_view sql) {
  for (sql = trim(sql); sql.starts_with("--") || sql.starts_with("/*");) {
    const std::string_view closer = sql.starts_with("--") ? "\n" : "*/";
    const std::size_t end = sql.find(closer, 2);
    if (end == std::string_view::npos)
      break;
    sql = trim(sql.substr(end + closer.size()));
  }
  return sql;
}

}  // namespace

std::string comparableSql(const dbt::Project& project, const dbt::RenderResult& result) {
  Encoder out;
  for (const dbt::Rendering& variant : result.variants) {
    out.string(describeHoles(withoutLeadingComments(variant.text.str()), project.symbols()));
    for (const Text& query : variant.queries)
      out.string(describeHoles(query.str(), project.symbols()));
  }
  return out.take();
}

}  // namespace inclint::cli
