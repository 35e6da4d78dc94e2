#include "tools/host/DiskCache.h"

#include <sys/stat.h>

#include <algorithm>
#include <utility>

#include "frontend/basic/Codec.h"
#include "frontend/basic/Hash.h"
#include "tools/host/Environment.h"
#include "tools/host/Failure.h"
#include "tools/host/Files.h"
#include "tools/host/Version.h"

namespace inclint::cli {
namespace {

using std::chrono::nanoseconds;

struct FileIdentity {
  std::uint64_t hash = 0;
  nanoseconds changed{};  ///< Since 1970.
};

/// Unlike the time of modification, the time of the last change of status cannot be set back by `cp -p` or `touch`.
std::optional<FileIdentity> identify(const std::string& path) {
  struct stat status{};
  if (stat(path.c_str(), &status) != 0)
    return std::nullopt;
#ifdef _WIN32
  const nanoseconds changed = std::chrono::seconds(status.st_mtime);
#elif defined(__APPLE__)
  const nanoseconds changed = std::chrono::seconds(status.st_ctime) + nanoseconds(status.st_ctimespec.tv_nsec);
#else
  const nanoseconds changed = std::chrono::seconds(status.st_ctime) + nanoseconds(status.st_ctim.tv_nsec);
#endif
  return FileIdentity{Hash().add(status.st_ino).add(status.st_size).add(status.st_mtime).add(changed.count()).value(),
                      changed};
}

}  // namespace

DiskCache::DiskCache(const std::string& projectFolder)
    : folder_(joinPath(projectFolder, ".inclint_cache")),
      opened_(std::chrono::system_clock::now().time_since_epoch()),
      file_(joinPath(folder_, "entries"),
            Hash().add(version()).add(identify(ownExecutable()).value_or(FileIdentity{}).hash).value()) {}

std::uint64_t DiskCache::stampOf(const std::string& path) const {
  {
    const std::scoped_lock lock(mutex_);
    if (const auto known = stamps_.find(path); known != stamps_.end())
      return known->second;
  }
  const std::uint64_t stamp = readStamp(path);
  const std::scoped_lock lock(mutex_);
  return stamps_.try_emplace(path, stamp).first->second;
}

std::uint64_t DiskCache::readStamp(const std::string& path) const {
  const std::optional<FileIdentity> identity = identify(path);
  if (!identity)
    return 0;
  // A file that has just changed could change again within the same tick of the file system's clock, or may have been
  // read before the change. It gets a stamp that no later run will compute.
  const bool coarseClock = identity->changed % std::chrono::seconds(1) == nanoseconds(0);
  const nanoseconds tick = coarseClock ? std::chrono::seconds(2) : std::chrono::milliseconds(20);
  return identity->changed + tick < opened_ ? identity->hash : Hash().add(identity->hash).add(opened_.count()).value();
}

std::optional<std::string_view> DiskCache::find(std::uint64_t key, std::uint64_t stamp) const {
  Decoder entry(file_.find(key).value_or(""));
  return !entry.atEnd() && entry.number() == stamp ? std::optional(entry.string()) : std::nullopt;
}

void DiskCache::store(std::uint64_t key, std::uint64_t stamp, std::string_view value) const {
  std::string entry = Encoder().number(stamp).string(value).take();
  const std::scoped_lock lock(mutex_);
  stored_.insert_or_assign(key, std::move(entry));
}

void DiskCache::save() const {
  const std::scoped_lock lock(mutex_);
  const std::map<std::uint64_t, std::string> changes = std::exchange(stored_, {});
  if (changes.empty())
    return;
  try {
    makePrivateFolder(folder_);
    if (const std::string ignore = joinPath(folder_, ".gitignore"); !diskFileSystem().status(ignore))
      writePrivateFile(ignore, "# inclint's cache. It can be deleted at any time.\n*\n");
    file_.update(changes);
  } catch (const Failure&) {  // NOLINT(bugprone-empty-catch): the next run only does the work again.
  }
}

std::optional<FileStatus> CachedListings::status(const std::string& path) const {
  return diskFileSystem().status(path);
}

std::string CachedListings::read(const std::string& path, std::error_code& error) const {
  return diskFileSystem().read(path, error);
}

std::vector<DirectoryEntry> CachedListings::list(const std::string& path, std::error_code& error) const {
  const std::uint64_t key = cacheKey("listing", path);
  const std::uint64_t stamp = cache_.stampOf(path);
  std::vector<DirectoryEntry> entries;
  if (const std::optional<std::string_view> known = cache_.find(key, stamp)) {
    for (Decoder listing(*known); !listing.atEnd();)
      entries.push_back({std::string(listing.string()), listing.number() != 0});
    return entries;
  }
  entries = diskFileSystem().list(path, error);
  // What a link points to can change while its folder does not.
  if (error || std::any_of(entries.begin(), entries.end(), [](const DirectoryEntry& entry) { return entry.isLink; }))
    return entries;
  Encoder listing;
  for (const DirectoryEntry& entry : entries)
    listing.string(entry.name).number(entry.isDirectory ? 1 : 0);
  cache_.store(key, stamp, listing.take());
  return entries;
}

}  // namespace inclint::cli
