#pragma once

#include <memory>

#include "frontend/jinja/syntax/Ast.h"
#include "frontend/jinja/syntax/Source.h"

namespace inclint::jinja {

/// After a syntax error, the tree holds nothing but the error.
std::shared_ptr<const ast::Tree> parseTree(const Source& source);

}  // namespace inclint::jinja
