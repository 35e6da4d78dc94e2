#pragma once

#include "tools/verify/translate/Program.h"

namespace inclint::verify {

/// Throws `Unsupported` if something that was only approximated decides which rows a run reads or replaces, since a
/// difference could then be the translation's own. Elsewhere a stand-in is harmless: both queries get the same one.
/// Sets `doubt` for what could cause a difference, and could hide none.
void checkFidelity(Program& program);

}  // namespace inclint::verify
