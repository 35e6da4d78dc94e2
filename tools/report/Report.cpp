#include "tools/report/Report.h"

#include <algorithm>
#include <tuple>

#include "tools/report/Terminal.h"

namespace inclint::report {
namespace {

/// A line of up to this many bytes is quoted whole. Of a longer one, the marked part and its neighbours are.
constexpr std::size_t kWholeLineBytes = 160;
constexpr std::size_t kMarkedBytes = 100;
constexpr std::size_t kContextBytes = 30;

/// `offset`, moved back to the start of its character.
std::size_t characterStart(std::string_view text, std::size_t offset) {
  while (offset > 0 && offset < text.size() && (static_cast<unsigned char>(text[offset]) & 0xC0U) == 0x80U)
    --offset;
  return offset;
}

std::string headOf(std::string_view text, std::size_t bytes) {
  return text.size() <= bytes ? printable(text) : printable(text.substr(0, characterStart(text, bytes))) + "...";
}

std::string tailOf(std::string_view text, std::size_t bytes) {
  return text.size() <= bytes ? printable(text)
                              : "..." + printable(text.substr(characterStart(text, text.size() - bytes)));
}

Excerpt excerptOf(const SourceManager& sources, const Span& span) {
  const Span line = sources.lineAt(span.file, span.begin);
  const std::string_view text = sources.text(line);
  const std::size_t begin = characterStart(text, std::clamp(span.begin, line.begin, line.end) - line.begin);
  const std::size_t end =
      std::max(begin, characterStart(text, std::clamp(span.end, line.begin, line.end) - line.begin));
  const std::string_view before = text.substr(0, begin);
  const std::string_view marked = text.substr(begin, end - begin);
  const std::string_view after = text.substr(end);
  if (text.size() <= kWholeLineBytes)
    return {printable(before), printable(marked), printable(after)};
  return {tailOf(before, kContextBytes), headOf(marked, kMarkedBytes),
          marked.size() > kMarkedBytes ? "" : headOf(after, kContextBytes)};
}

}  // namespace

Place placeOf(const SourceManager& sources, const Span& span, std::string shownPath) {
  Place place{std::move(shownPath), sources.lineColumn(span.file, span.begin),
              sources.lineColumn(span.file, std::max(span.begin, span.end))};
  const SourceFile& file = sources.file(span.file);
  if (!file.bytes.empty() && !file.path.ends_with("/profiles.yml"))
    place.excerpt = excerptOf(sources, span);
  return place;
}

std::string_view nameOf(Reproduction::Outcome outcome) {
  switch (outcome) {
    case Reproduction::Outcome::Reproduced: return "reproduced";
    case Reproduction::Outcome::NotReproduced: return "not-reproduced";
    case Reproduction::Outcome::NotTried: break;
  }
  return "not-tried";
}

void sort(Report& report) {
  const auto key = [](const Diagnostic& it) {
    const Place& place = it.primary.place;
    return std::tie(place.path, place.begin.line, place.begin.column, it.rule, it.model, it.message, it.fingerprint);
  };
  std::stable_sort(report.diagnostics.begin(), report.diagnostics.end(),
                   [&](const Diagnostic& a, const Diagnostic& b) { return key(a) < key(b); });
  std::stable_sort(report.models.begin(), report.models.end(), [](const ModelRow& a, const ModelRow& b) {
    return std::tie(a.path, a.name) < std::tie(b.path, b.name);
  });
}

}  // namespace inclint::report
