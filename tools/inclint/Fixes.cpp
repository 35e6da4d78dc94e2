#include "tools/inclint/Fixes.h"

#include <algorithm>

#include "frontend/basic/Format.h"
#include "frontend/basic/Paths.h"
#include "frontend/basic/Strings.h"
#include "tools/inclint/Failure.h"
#include "tools/inclint/Files.h"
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

/// Insertions at one place can all be made. Other edits that touch cannot.
bool conflict(const FileEdit& a, const FileEdit& b) {
  const bool bothInsert = a.begin == a.end && b.begin == b.end;
  return a != b && !bothInsert && a.begin <= b.end && b.begin <= a.end;
}

}  // namespace

std::size_t FixedFiles::apply(const std::vector<Fix>& fixes) {
  std::map<std::string, std::vector<FileEdit>> accepted;
  const auto collides = [&](const FileEdit& edit) {
    const std::vector<FileEdit>& others = accepted[edit.path];
    return std::any_of(others.begin(), others.end(), [&](const FileEdit& other) { return conflict(edit, other); });
  };
  std::size_t made = 0;
  for (const Fix& fix : fixes) {
    if (fix.empty() || std::any_of(fix.begin(), fix.end(), collides))
      continue;
    for (const FileEdit& part : fix) {
      // The models that share a macro or a folder's config all ask for the same edit.
      if (std::vector<FileEdit>& edits = accepted[part.path];
          std::find(edits.begin(), edits.end(), part) == edits.end())
        edits.push_back(part);
    }
    ++made;
  }
  for (auto& [path, edits] : accepted) {
    if (!edits.empty())
      edit(path, std::move(edits));
  }
  return made;
}

void FixedFiles::edit(const std::string& path, std::vector<FileEdit> edits) {
  const auto [known, isNew] = changed_.try_emplace(path);
  Versions& versions = known->second;
  if (isNew) {
    versions.before = versions.after = bytesOnDisk(path);
    overlay_.put(path, [&after = versions.after](std::error_code&) { return after; });
  }
  const bool endsLinesWithCrLf = versions.before.find("\r\n") != std::string::npos;
  std::stable_sort(edits.begin(), edits.end(), [](const FileEdit& a, const FileEdit& b) { return a.begin < b.begin; });
  for (auto it = edits.rbegin(); it != edits.rend(); ++it) {
    if (it->end > versions.after.size() || versions.after.compare(it->begin, it->end - it->begin, it->original) != 0)
      throw changedMeanwhile(path);
    const std::string& text = it->replacement;
    versions.after.replace(it->begin, it->end - it->begin,
                           endsLinesWithCrLf ? replaceAll(replaceAll(text, "\r\n", "\n"), "\n", "\r\n") : text);
  }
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
