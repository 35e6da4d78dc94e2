#include "tools/driver/findings/EntryOutline.h"

#include <algorithm>
#include <iterator>
#include <utility>

#include "frontend/basic/Strings.h"
#include "frontend/dbt/Yaml.h"

namespace inclint::cli {
namespace {

bool isCode(std::string_view line) {
  return !line.empty() && !line.starts_with('#');
}

/// A dash whose item starts on a later line.
bool isBareDash(std::string_view line) {
  return line.starts_with('-') && (!isCode(trim(line.substr(1))) || trim(line.substr(1)).starts_with('&'));
}

/// Where the dash is in a comment such as `# - name: orders`.
std::optional<std::size_t> dashOfRemovedItem(std::string_view line) {
  const std::size_t dash = line.find_first_not_of("# \t");
  if (!line.starts_with('#') || dash == line.npos || line[dash] != '-')
    return std::nullopt;
  const std::string_view item = trim(line.substr(dash + 1));
  return item.starts_with("name:") || item.starts_with('{') || item.starts_with('*') || item.starts_with('&') ||
                 item.starts_with("<<")
             ? std::optional(dash)
             : std::nullopt;
}

}  // namespace

EntryOutline::EntryOutline(const SourceFile& file) : whole_{file.id, 0, static_cast<std::uint32_t>(file.bytes.size())} {
  readLines(file);
  const dbt::YamlDocument document = dbt::parseYaml(file);
  for (const char* section : {"sources", "seeds", "snapshots", "exposures", "analyses", "macros", "unit_tests",
                              "metrics", "semantic_models", "saved_queries", "groups", "models"}) {
    const dbt::Data& list = document.root[section];
    for (std::size_t index = 0; index < list.items().size(); ++index) {
      const dbt::Data& entry = list.items()[index];
      const auto model = std::string_view(section) == "models" ? std::optional(entry["name"].display()) : std::nullopt;
      // An entry that is an alias is written in two places.
      addEntry(entry.location().span, model);
      addEntry(document.placeOfItem(list, index), model);
    }
  }
  linkRemovedEntries();
}

void EntryOutline::readLines(const SourceFile& file) {
  const std::string_view bytes = file.bytes;
  std::size_t code = kNone;
  for (std::size_t begin = file.start; begin <= bytes.size();) {
    const std::size_t end = std::min(bytes.find_first_of("\r\n", begin), bytes.size());
    const std::string_view line = bytes.substr(begin, end - begin);
    code = isCode(trim(line)) ? lines_.size() : code;
    lines_.push_back({.begin = static_cast<std::uint32_t>(begin),
                      .indent = std::min(line.find_first_not_of(" \t"), line.size()),
                      .text = trim(line),
                      .codeAbove = code});
    begin = end + (bytes.substr(end).starts_with("\r\n") ? 2 : 1);
  }
  code = kNone;
  for (std::size_t index = lines_.size(); index-- > 0;)
    lines_[index].codeBelow = code = isCode(lines_[index].text) ? index : code;
}

void EntryOutline::addEntry(const Span& span, std::optional<std::string> model) {
  std::size_t first = lineAt(span.begin);
  const std::size_t above = first > 0 ? lines_[first - 1].codeAbove : kNone;
  if (!lines_[first].text.starts_with('-') && above != kNone && isBareDash(lines_[above].text))
    first = above;
  const std::size_t last = lines_[lineAt(std::max(span.end, span.begin + 1) - 1)].codeAbove;
  entries_[first] = {last, {std::move(model), span}};
}

/// A list item that is commented out is an entry unless it lies deeper than the entry above, as a column does.
void EntryOutline::linkRemovedEntries() {
  const auto isRemovedEntry = [&](std::size_t index) {
    const std::optional<std::size_t> dash = dashOfRemovedItem(lines_[index].text);
    const auto next = entries_.upper_bound(index);
    const std::size_t commentMark = std::string_view("# ").size();
    return dash && (next == entries_.begin() ||
                    lines_[index].indent + *dash <= lines_[std::prev(next)->first].indent + commentMark);
  };
  std::size_t removed = kNone;
  for (std::size_t index = 0; index < lines_.size(); ++index)
    lines_[index].removedAbove = removed = isRemovedEntry(index) ? index : removed;
  removed = kNone;
  for (std::size_t index = lines_.size(); index-- > 0;)
    lines_[index].removedBelow = removed = lines_[index].removedAbove == index ? index : removed;
}

std::size_t EntryOutline::lineAt(std::uint32_t offset) const {
  const auto next =
      std::partition_point(lines_.begin(), lines_.end(), [&](const Line& line) { return line.begin <= offset; });
  return next == lines_.begin() ? 0 : static_cast<std::size_t>(next - lines_.begin()) - 1;
}

EntryOutline::Subject EntryOutline::subjectOf(std::uint32_t commentStart) const {
  const std::size_t index = lineAt(commentStart);
  const Line& line = lines_[index];
  const auto next = entries_.upper_bound(index);
  const auto previous = next == entries_.begin() ? entries_.end() : std::prev(next);
  if (previous != entries_.end() && index <= previous->second.lastLine)
    return previous->second.subject;
  if (isCode(line.text))
    return {.part = whole_};

  const bool followsEntry = previous != entries_.end() && previous->second.lastLine == line.codeAbove;
  const bool precedesEntry = next != entries_.end() && next->first == line.codeBelow;
  const bool followsRemoved =
      line.removedAbove != kNone && (line.codeAbove == kNone || line.removedAbove > line.codeAbove);
  const std::size_t entryIndent = followsEntry ? lines_[previous->first].indent : 0;
  // An entry's own comment is commented out with it, and then has a second `#`.
  if (followsRemoved && line.text.find('#', line.text.find_first_not_of('#')) < lower(line.text).find("inclint:"))
    return {};
  if (followsEntry && line.indent > entryIndent)
    return followsRemoved ? Subject() : previous->second.subject;
  if (line.removedBelow < line.codeBelow)
    return {};
  if (precedesEntry)
    return next->second.subject;
  if (!followsEntry || line.indent < entryIndent)
    return {.part = whole_};
  const bool endsList = line.codeAbove + 1 == index && (line.indent > 0 || line.codeBelow == kNone);
  return endsList ? previous->second.subject : Subject();
}

}  // namespace inclint::cli
