#include "frontend/basic/Paths.h"

#include <algorithm>

#include "frontend/basic/Strings.h"

namespace inclint {
namespace {

/// How many bytes at the start of `pattern` match one byte: 0 if they do not.
std::size_t wildcardStep(std::string_view pattern, char byte) {
  const bool negated = pattern.starts_with("[!");
  const std::size_t first = negated ? 2 : 1;
  const std::size_t close = pattern.starts_with('[') ? pattern.find(']', first + 1) : std::string_view::npos;
  if (close == std::string_view::npos)
    return pattern.starts_with('?') || pattern.starts_with(byte) ? 1 : 0;
  bool listed = false;
  for (std::size_t i = first; i < close; ++i) {
    const char low = pattern[i];
    if (i + 2 < close && pattern[i + 1] == '-')
      i += 2;
    listed = listed || (low <= byte && byte <= pattern[i]);
  }
  return listed != negated ? close + 1 : 0;
}

}  // namespace

std::string_view fileNameOf(std::string_view path) {
  return path.substr(path.rfind('/') + 1);
}

std::string_view stemOf(std::string_view path) {
  const std::string_view name = fileNameOf(path);
  return name.substr(0, name.rfind('.'));
}

bool isWithin(std::string_view path, std::string_view folder) {
  return path.starts_with(folder) &&
         (path.size() == folder.size() || path[folder.size()] == '/' || folder.ends_with('/'));
}

std::string pathFrom(std::string_view folder, std::string_view path) {
  std::string up;
  while (!isWithin(path, folder) && folder.find('/') != std::string_view::npos) {
    folder = folder.substr(0, folder.rfind('/'));
    up += "../";
  }
  path.remove_prefix(std::min(folder.size(), path.size()));
  return up.append(path.substr(path.starts_with('/') ? 1 : 0));
}

bool matchesWildcards(std::string_view pattern, std::string_view text) {
  std::size_t next = 0;
  std::size_t afterStar = std::string_view::npos;
  std::size_t starEnd = 0;
  for (std::size_t at = 0; at < text.size();) {
    if (pattern.substr(next).starts_with('*')) {
      afterStar = ++next;
      starEnd = at;
    } else if (const std::size_t step = wildcardStep(pattern.substr(next), text[at])) {
      next += step;
      ++at;
    } else if (afterStar != std::string_view::npos) {
      next = afterStar;
      at = ++starEnd;
    } else {
      return false;
    }
  }
  return pattern.find_first_not_of('*', next) == std::string_view::npos;
}

bool matchesPathOrFolder(std::string_view pattern, std::string_view path) {
  const std::vector<std::string> parts = split(path, '/');
  // Entry `i` says whether the pattern so far can match the first `i` parts.
  std::vector<bool> reached(parts.size() + 1, false);
  reached[0] = true;
  for (const std::string& piece : split(pattern, '/')) {
    std::vector<bool> next(reached.size(), false);
    next[0] = piece == "**" && reached[0];
    for (std::size_t i = 1; i < next.size(); ++i)
      next[i] = piece == "**" ? reached[i] || next[i - 1] : reached[i - 1] && matchesWildcards(piece, parts[i - 1]);
    reached = std::move(next);
  }
  return std::find(reached.begin(), reached.end(), true) != reached.end();
}

IgnoreRules::IgnoreRules(std::string_view text) {
  for (const std::string& line : split(text, '\n')) {
    std::string_view written = trim(line);
    if (written.empty() || written.starts_with('#'))
      continue;
    const bool negated = written.starts_with('!');
    written.remove_prefix(negated ? 1 : 0);
    const bool anchored = written.substr(0, written.size() - 1).find('/') != std::string_view::npos;
    std::string pattern = anchored ? "" : "**/";
    pattern += written.substr(written.starts_with('/') ? 1 : 0);
    if (pattern.ends_with('/'))
      pattern += '*';
    rules_.push_back({std::move(pattern), negated});
  }
}

bool IgnoreRules::ignores(std::string_view path) const {
  const auto last = std::find_if(rules_.rbegin(), rules_.rend(),
                                 [&](const Rule& rule) { return matchesPathOrFolder(rule.pattern, path); });
  return last != rules_.rend() && !last->negated;
}

}  // namespace inclint
