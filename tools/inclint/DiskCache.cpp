#include "tools/inclint/DiskCache.h"

#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <fstream>

#include "frontend/basic/Hash.h"
#include "frontend/dbt/load/Codec.h"
#include "tools/inclint/Failure.h"
#include "tools/inclint/Files.h"
#include "tools/inclint/Version.h"

#ifdef __APPLE__
#include <mach-o/dyld.h>
#elif defined(_WIN32)
#include <windows.h>
#endif

namespace inclint::cli {
namespace {

using std::chrono::nanoseconds;

/// Entries of deleted files are never asked for again. Past this size the cache starts afresh to be rid of them.
constexpr std::size_t kCacheBytes = std::size_t{128} << 20;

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

std::string ownExecutable() {
#ifdef __APPLE__
  std::array<char, 4096> path{};
  std::uint32_t size = path.size();
  _NSGetExecutablePath(path.data(), &size);
  return path.data();
#elif defined(_WIN32)
  std::array<char, 4096> path{};
  GetModuleFileNameA(nullptr, path.data(), static_cast<DWORD>(path.size()));
  return path.data();
#else
  return "/proc/self/exe";
#endif
}

/// `std::hash` is several times as fast as `Hash`, and only the same build reads the result.
std::uint64_t checksumOf(std::uint64_t build, std::string_view entries) {
  return build ^ std::hash<std::string_view>()(entries);
}

}  // namespace

DiskCache::DiskCache(const std::string& projectFolder)
    : folder_(joinPath(projectFolder, ".inclint_cache")),
      opened_(std::chrono::system_clock::now().time_since_epoch()),
      build_(Hash().add(version()).add(identify(ownExecutable()).value_or(FileIdentity{}).hash).value()) {
  load();
}

std::uint64_t DiskCache::stampOf(const std::string& path) const {
  const std::optional<FileIdentity> identity = identify(path);
  if (!identity)
    return 0;
  // A file that has just changed could change again within the same tick of the file system's clock, or may have been
  // read before the change. It gets a stamp that no later run will compute.
  const bool coarseClock = identity->changed % std::chrono::seconds(1) == nanoseconds(0);
  const nanoseconds tick = coarseClock ? std::chrono::seconds(2) : std::chrono::milliseconds(20);
  return identity->changed + tick < opened_ ? identity->hash : Hash().add(identity->hash).add(opened_.count()).value();
}

std::optional<std::string_view> DiskCache::find(std::string_view key, std::uint64_t stamp) const {
  const auto entry = loaded_.find(key);
  if (entry == loaded_.end() || entry->second.stamp != stamp)
    return std::nullopt;
  return entry->second.value;
}

void DiskCache::store(std::string key, std::uint64_t stamp, std::string value) const {
  if (find(key, stamp) == value)
    return;
  const std::scoped_lock lock(mutex_);
  stored_.insert_or_assign(std::move(key), Entry<std::string>{stamp, std::move(value)});
}

void DiskCache::load() {
  const std::string path = joinPath(folder_, "entries");
  const std::optional<FileStatus> status = diskFileSystem().status(path);
  if (!status || status->size == 0 || status->size > kCacheBytes)
    return;
  bytes_.resize(status->size);
  std::ifstream(path, std::ios::binary).read(bytes_.data(), static_cast<std::streamsize>(bytes_.size()));
  dbt::Decoder file(bytes_);
  const std::uint64_t checksum = file.number();
  const std::string_view body = file.string();
  if (checksum != checksumOf(build_, body))
    return;
  for (dbt::Decoder entries(body); !entries.atEnd();) {
    const std::string_view key = entries.string();
    const std::uint64_t stamp = entries.number();
    loaded_[key] = {stamp, entries.string()};
  }
}

std::string DiskCache::encode() const {
  dbt::Encoder entries;
  for (const auto& [key, entry] : loaded_) {
    if (!stored_.contains(key))
      entries.string(key).number(entry.stamp).string(entry.value);
  }
  for (const auto& [key, entry] : stored_)
    entries.string(key).number(entry.stamp).string(entry.value);
  const std::string body = entries.take();
  return dbt::Encoder().number(checksumOf(build_, body)).string(body).take();
}

void DiskCache::save() const {
  const std::scoped_lock lock(mutex_);
  if (stored_.empty())
    return;
  try {
    if (const std::string ignore = joinPath(folder_, ".gitignore"); !diskFileSystem().status(ignore))
      replaceWithoutFollowing(ignore, "# inclint's cache. It can be deleted at any time.\n*\n");
    replaceWithoutFollowing(joinPath(folder_, "entries"), encode());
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
  std::string key = "listing " + path;
  const std::uint64_t stamp = cache_.stampOf(path);
  std::vector<DirectoryEntry> entries;
  if (const std::optional<std::string_view> known = cache_.find(key, stamp)) {
    for (dbt::Decoder listing(*known); !listing.atEnd();)
      entries.push_back({std::string(listing.string()), listing.number() != 0});
    return entries;
  }
  entries = diskFileSystem().list(path, error);
  // What a link points to can change while its folder does not.
  if (error || std::any_of(entries.begin(), entries.end(), [](const DirectoryEntry& entry) { return entry.isLink; }))
    return entries;
  dbt::Encoder listing;
  for (const DirectoryEntry& entry : entries)
    listing.string(entry.name).number(entry.isDirectory ? 1 : 0);
  cache_.store(std::move(key), stamp, listing.take());
  return entries;
}

}  // namespace inclint::cli
