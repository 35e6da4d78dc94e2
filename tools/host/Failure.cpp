#include "tools/host/Failure.h"

#include "frontend/basic/Format.h"
#include "tools/host/Files.h"

namespace inclint::cli {

std::string located(const SourceManager& sources, const Span& span, const std::string& message) {
  if (!span.valid())
    return message;
  const LineColumn position = sources.lineColumn(span.file, span.begin);
  return format("{}:{}:{}: {}", shownPath(sources.file(span.file).path), position.line, position.column, message);
}

}  // namespace inclint::cli
