#pragma once

#include <optional>
#include <string_view>

#include "frontend/dbt/context/NodeContext.h"

namespace inclint::dbt {

/// The macro that a bare name means: that of the node's own package, or else the root project's.
std::optional<jinja::Value> projectMacro(NodeContext& context, std::string_view name);

/// The macros of a package, of the root project, of `dbt`, or those built in for `dbt_utils`.
std::optional<jinja::Value> packageObject(NodeContext& context, std::string_view name);

/// One of dbt's own macros, or the override that dbt would dispatch it to.
std::optional<jinja::Value> dbtMacro(NodeContext& context, std::string_view name);

/// `adapter.dispatch(macro_name, macro_namespace)`.
jinja::Value dispatchMacro(NodeContext& context, jinja::Call& call);

/// What `adapter.dispatch` finds among the macros of the project and its packages. `space` may be empty.
std::optional<jinja::Value> dispatchedProjectMacro(NodeContext& context, std::string_view name, std::string_view space);

/// An unknown value, if a package that is not installed could define `callee`.
std::optional<jinja::Value> callMissingMacro(NodeContext& context, std::string_view callee, jinja::Call& call);

}  // namespace inclint::dbt
