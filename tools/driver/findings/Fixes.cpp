#include "tools/driver/findings/Fixes.h"

#include <algorithm>
#include <iterator>
#include <set>
#include <string_view>
#include <tuple>
#include <utility>

#include "frontend/basic/Format.h"
#include "frontend/basic/Paths.h"
#include "frontend/basic/Strings.h"
#include "tools/host/Failure.h"
#include "tools/host/Files.h"
#include "tools/report/UnifiedDiff.h"

namespace inclint::cli {
namespace {

Failure changedMeanwhile(const std::string& path) {
  return Failure(format("{} changed while inclint was running, so no fix was made", shownPath(path)));
}

std::string bytesOnDisk(const std::string& path) {
  std::error_code error;
  std::string bytes = diskFileSystem().read(path, error);
  if (error)
    throw changedMeanwhile(path);
  return bytes;
}

/// The edits of one file in one round. Insertions at one place can all be made. Other edits that touch cannot.
class RoundOfEdits {
 public:
  bool admits(const FileEdit& edit) const {
    if (made_.contains(keyOf(edit)))
      return true;
    // The ranges do not touch each other, so only the last that starts by the edit's end can reach it.
    const auto after = ends_.upper_bound(edit.end);
    if (after == ends_.begin())
      return true;
    const auto [begin, end] = *std::prev(after);
    return end < edit.begin || (begin == end && edit.begin == edit.end);
  }

  /// The models that share a macro or a folder's config all ask for the same edit, which is made once.
  void add(const FileEdit& edit) {
    if (!made_.insert(keyOf(edit)).second)
      return;
    ends_.emplace(edit.begin, edit.end);
    edits_.push_back(&edit);
  }

  const std::vector<const FileEdit*>& edits() const { return edits_; }

 private:
  using Key = std::tuple<std::uint32_t, std::uint32_t, std::string_view>;

  static Key keyOf(const FileEdit& edit) { return {edit.begin, edit.end, edit.replacement}; }

  std::set<Key> made_;
  std::map<std::uint32_t, std::uint32_t> ends_;  ///< By where the edit begins.
  std::vector<const FileEdit*> edits_;
};

}  // namespace

std::vector<bool> FixedFiles::apply(const std::vector<const Fix*>& fixes) {
  std::map<std::string, RoundOfEdits> byFile;
  std::vector<bool> made;
  for (const Fix* fix : fixes) {
    made.push_back(
        std::ranges::all_of(*fix, [&](const FileEdit& part) { return byFile[realPath(part.path)].admits(part); }));
    if (!made.back())
      continue;
    for (const FileEdit& part : *fix)
      byFile[realPath(part.path)].add(part);
  }
  for (const auto& [path, round] : byFile) {
    if (!round.edits().empty())
      edit(path, round.edits());
  }
  return made;
}

void FixedFiles::edit(const std::string& path, std::vector<const FileEdit*> edits) {
  const auto [known, isNew] = changed_.try_emplace(path);
  Versions& versions = known->second;
  if (isNew)
    versions.before = versions.after = bytesOnDisk(path);
  const bool endsLinesWithCrLf = versions.before.find("\r\n") != std::string::npos;
  std::stable_sort(edits.begin(), edits.end(),
                   [](const FileEdit* a, const FileEdit* b) { return a->begin < b->begin; });
  const std::string old = std::exchange(versions.after, {});
  std::size_t done = 0;
  for (const FileEdit* part : edits) {
    if (part->end > old.size() || old.compare(part->begin, part->end - part->begin, part->original) != 0)
      throw changedMeanwhile(path);
    const std::string& text = part->replacement;
    versions.after.append(old, done, part->begin - done)
        .append(endsLinesWithCrLf ? replaceAll(replaceAll(text, "\r\n", "\n"), "\n", "\r\n") : text);
    done = part->end;
  }
  versions.after.append(old, done);
}

std::optional<FileStatus> FixedFiles::status(const std::string& path) const {
  return diskFileSystem().status(path);
}

std::string FixedFiles::read(const std::string& path, std::error_code& error) const {
  const auto changed = changed_.empty() ? changed_.end() : changed_.find(realPath(path));
  return changed == changed_.end() ? diskFileSystem().read(path, error) : changed->second.after;
}

std::vector<DirectoryEntry> FixedFiles::list(const std::string& path, std::error_code& error) const {
  return diskFileSystem().list(path, error);
}

std::string FixedFiles::commonFolder() const {
  std::string folder = workingFolder();
  for (const auto& [path, versions] : changed_) {
    while (!isWithin(path, folder) && parentOf(folder) != folder)
      folder = parentOf(folder);
  }
  return folder;
}

std::string FixedFiles::diff() const {
  const std::string folder = commonFolder();
  std::string patch;
  for (const auto& [path, versions] : changed_)
    patch += report::unifiedDiff(relativePath(path, folder), versions.before, versions.after);
  return patch;
}

void FixedFiles::write() const {
  for (const auto& [path, versions] : changed_) {
    if (bytesOnDisk(path) != versions.before)
      throw changedMeanwhile(path);
  }
  for (const auto& [path, versions] : changed_)
    writeAtomically(path, versions.after);
}

}  // namespace inclint::cli
