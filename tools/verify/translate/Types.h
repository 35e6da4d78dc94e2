#pragma once

#include <vector>

#include "analysis/facts/lineage/Lineage.h"
#include "tools/verify/translate/Algebra.h"

namespace inclint::verify {

/// Gives every field, column and expression a type. A field's comes from how it is used, then from what it is compared
/// with, then from what is declared, and last from its name. `traits` has an entry for each field.
///
/// The types need not be the warehouse's. They only have to make the same rows match, so a field that is converted to a
/// time is simply made a time, and each operation converts its arguments.
void inferTypes(Algebra& algebra, const std::vector<Traits>& traits);

/// The type that values are converted to before they are compared or mixed.
Type commonType(const Algebra& algebra, const std::vector<ExprId>& values);

std::vector<ExprId> sharedArguments(const Expr& expr);

/// Whether a value is a time, or a time written as text or a number.
bool spellsTime(const Algebra& algebra, ExprId id);

/// The value of a number that is written out.
std::optional<double> numberOf(const Expr& expr);

}  // namespace inclint::verify
