#pragma once

#include <cstddef>
#include <string>

#include "tools/report/Report.h"
#include "tools/report/Terminal.h"

namespace inclint::report {

struct Snippet {
  std::string text;
  std::size_t gutter = 0;  ///< The width of the line numbers, for lining up what follows.
};

/// The source lines of a diagnostic, file by file, with each label under its span. `ink` is for the primary label.
Snippet drawSnippet(const Diagnostic& diagnostic, const Palette& palette, Ink ink);

}  // namespace inclint::report
