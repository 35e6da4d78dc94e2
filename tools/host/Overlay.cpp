#include "tools/host/Overlay.h"

namespace inclint::cli {

std::optional<FileStatus> Overlay::status(const std::string& path) const {
  if (const auto change = changes_.find(path); change != changes_.end())
    return change->second ? std::optional(FileStatus{}) : std::nullopt;
  if (!addedTo(path).empty())
    return FileStatus{.isDirectory = true};
  return diskFileSystem().status(path);
}

std::string Overlay::read(const std::string& path, std::error_code& error) const {
  const auto change = changes_.find(path);
  if (change == changes_.end())
    return diskFileSystem().read(path, error);
  if (change->second)
    return change->second(error);
  error = std::make_error_code(std::errc::no_such_file_or_directory);
  return {};
}

std::vector<DirectoryEntry> Overlay::list(const std::string& path, std::error_code& error) const {
  std::map<std::string, DirectoryEntry> byName;
  for (const DirectoryEntry& entry : diskFileSystem().list(path, error)) {
    if (!changes_.contains(joinPath(path, entry.name)))
      byName[entry.name] = entry;
  }
  for (const auto& [name, isDirectory] : addedTo(path)) {
    byName[name] = {name, isDirectory};
    error.clear();
  }
  std::vector<DirectoryEntry> entries;
  entries.reserve(byName.size());
  for (auto& [name, entry] : byName)
    entries.push_back(std::move(entry));
  return entries;
}

std::map<std::string, bool> Overlay::addedTo(const std::string& folder) const {
  const std::string prefix = folder.ends_with('/') ? folder : folder + '/';
  std::map<std::string, bool> added;
  for (auto it = changes_.lower_bound(prefix); it != changes_.end() && it->first.starts_with(prefix); ++it) {
    const std::size_t slash = it->first.find('/', prefix.size());
    if (it->second)
      added[it->first.substr(0, slash).substr(prefix.size())] = slash != std::string::npos;
  }
  return added;
}

}  // namespace inclint::cli
