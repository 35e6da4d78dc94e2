#pragma once

#include <optional>
#include <string_view>

#include "frontend/dbt/context/NodeContext.h"

namespace inclint::dbt {

/// `adapter`, `api`, `load_result` and `store_result`. What only the warehouse could answer is unknown, apart from
/// whether the node's own table exists, and the columns that the catalog lists.
std::optional<jinja::Value> warehouseMember(NodeContext& context, std::string_view name);

// dbt's macros of these names.
jinja::Value runQuery(NodeContext& context, jinja::Call& call);
jinja::Value runStatement(NodeContext& context, jinja::Call& call);
jinja::Value loadRelation(NodeContext& context, jinja::Call& call);
jinja::Value columnsInRelation(NodeContext& context, jinja::Call& call);

/// The text of a `{% call %}` block, or else the first argument.
jinja::Value callerText(jinja::Call& call);

/// "name(arguments)", which tells one question from another.
std::string describeCall(std::string_view name, const jinja::Call& call);

}  // namespace inclint::dbt
