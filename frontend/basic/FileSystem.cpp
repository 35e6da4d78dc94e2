#include "frontend/basic/FileSystem.h"

#include <algorithm>
#include <cerrno>
#include <filesystem>
#include <fstream>

#include "frontend/basic/Limits.h"
#include "frontend/basic/Paths.h"
#include "frontend/basic/Strings.h"
#include "frontend/basic/system/DiskPath.h"

namespace inclint {
namespace {

namespace fs = std::filesystem;

class DiskFileSystem : public FileSystem {
 public:
  std::optional<FileStatus> status(const std::string& path) const override {
    std::error_code error;
    const fs::path file = diskPath(path);
    const fs::file_status found = fs::status(file, error);
    if (!fs::exists(found))
      return std::nullopt;
    return FileStatus{fs::is_directory(found), fs::is_regular_file(found) ? fs::file_size(file, error) : 0};
  }

  std::string read(const std::string& path, std::error_code& error) const override {
    const std::uintmax_t size = fs::file_size(diskPath(path), error);
    if (!error && size > limits::kFileBytes)
      error = std::make_error_code(std::errc::file_too_large);
    if (error)
      return {};
    std::string bytes(size, '\0');
    if (!std::ifstream(path, std::ios::binary).read(bytes.data(), static_cast<std::streamsize>(size)))
      error = std::error_code(errno != 0 ? errno : EIO, std::generic_category());
    return bytes;
  }

  std::vector<DirectoryEntry> list(const std::string& path, std::error_code& error) const override {
    std::vector<DirectoryEntry> entries;
    for (fs::directory_iterator it(diskPath(path), error); !error && it != fs::directory_iterator();
         it.increment(error)) {
      std::error_code dangling;
      entries.push_back({it->path().filename().string(), it->is_directory(dangling), it->is_symlink(dangling)});
    }
    std::sort(entries.begin(), entries.end(), [](const auto& a, const auto& b) { return a.name < b.name; });
    return entries;
  }
};

}  // namespace

const FileSystem& diskFileSystem() {
  static const DiskFileSystem disk;
  return disk;
}

std::optional<FileStatus> MemoryFileSystem::status(const std::string& path) const {
  if (const auto file = files_.find(path); file != files_.end())
    return FileStatus{.size = file->second.size()};
  std::error_code error;
  list(path, error);
  return error ? std::nullopt : std::optional(FileStatus{.isDirectory = true});
}

std::string MemoryFileSystem::read(const std::string& path, std::error_code& error) const {
  const auto file = files_.find(path);
  if (file != files_.end())
    return file->second;
  error = std::make_error_code(std::errc::no_such_file_or_directory);
  return {};
}

std::vector<DirectoryEntry> MemoryFileSystem::list(const std::string& path, std::error_code& error) const {
  const std::string prefix = path.ends_with('/') ? path : path + '/';
  std::map<std::string, bool> isDirectory;
  for (auto file = files_.lower_bound(prefix); file != files_.end() && file->first.starts_with(prefix); ++file) {
    const std::size_t slash = file->first.find('/', prefix.size());
    isDirectory[file->first.substr(0, slash).substr(prefix.size())] = slash != std::string::npos;
  }
  if (isDirectory.empty())
    error = std::make_error_code(std::errc::no_such_file_or_directory);
  std::vector<DirectoryEntry> entries;
  entries.reserve(isDirectory.size());
  for (const auto& [name, directory] : isDirectory)
    entries.push_back({name, directory});
  return entries;
}

std::string spelledAsListed(const FileSystem& files, const std::string& folder, const std::string& path) {
  std::string spelled = folder;
  for (const std::string& part : split(pathFrom(folder, path), '/')) {
    std::error_code unreadable;
    const std::vector<DirectoryEntry> entries = files.list(spelled, unreadable);
    auto found = std::ranges::find(entries, part, &DirectoryEntry::name);
    if (found == entries.end())
      found = std::ranges::find_if(entries, [&](const auto& entry) { return equalsIgnoringCase(entry.name, part); });
    spelled = joinPath(spelled, found != entries.end() ? found->name : part);
  }
  return spelled;
}

std::string joinPath(const std::string& folder, const std::string& relative) {
  const fs::path path = (diskPath(folder) / diskPath(relative)).lexically_normal();
  std::string joined = (path.has_filename() ? path : path.parent_path()).generic_string();
  // Paths are compared as text, and VS Code writes `c:` where Windows and git write `C:`.
  if (path.has_root_name() && joined[1] == ':')
    joined.replace(0, 1, upper(joined.substr(0, 1)));
  return joined;
}

}  // namespace inclint
