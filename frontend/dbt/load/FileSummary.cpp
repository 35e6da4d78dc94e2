#include "frontend/dbt/load/FileSummary.h"

#include "frontend/basic/Parallel.h"

namespace inclint::dbt {

std::vector<FileSummary> summarizeFiles(const Invocation& invocation, const std::vector<ProjectFile>& files,
                                        const std::string& kind, const Summarize& summarize) {
  const Cache* cache = invocation.options().cache;
  std::vector<FileSummary> summaries(files.size());
  parallelFor(files.size(), invocation.options().threads, [&](std::size_t index) {
    FileSummary& summary = summaries[index];
    summary.file = &files[index];
    const std::uint64_t key = cacheKey(kind, summary.file->path);
    if (cache) {
      summary.stamp = cache->stampOf(summary.file->path);
      if (const std::optional<std::string_view> known = cache->find(key, summary.stamp)) {
        summary.cached = *known;
        return;
      }
    }
    const SourceFile& source = invocation.sources().load(summary.file->path);
    std::variant<std::string, Error> result = source.error ? *source.error : summarize(source);
    if (Error* error = std::get_if<Error>(&result)) {
      summary.error = std::move(*error);
      return;
    }
    summary.fresh = std::get<std::string>(std::move(result));
    if (cache)
      cache->store(key, summary.stamp, summary.fresh);
  });
  return summaries;
}

}  // namespace inclint::dbt
