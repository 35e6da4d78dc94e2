#pragma once

#include <string>
#include <string_view>

#include "tools/driver/projects/ProgressCounter.h"
#include "tools/report/Terminal.h"

namespace inclint::cli {

/// Makes a closed pipe or a file size limit an error of `print` instead of a signal. Call once, first.
void prepareConsole();

/// Writes results to standard output, unchanged. Throws `Failure` on a closed pipe or a full disk.
void print(std::string_view text);
/// Writes "`kind`: `message`" to standard error, as one printable line. The kind is "note", "warning" and so on.
void tell(std::string_view kind, std::string_view message);

/// Coloured only if standard output is a terminal and `NO_COLOR` is not set.
report::Palette outputPalette();

/// Counts work on standard error, if that is a terminal and a pass has taken a second. The activity reads as in
/// "checking 12 of 40 models".
ProgressCallback progressOnConsole(std::string activity);

}  // namespace inclint::cli
