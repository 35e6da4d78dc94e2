#include <cstdint>
#include <cstdlib>
#include <string>

#include "frontend/dbt/Yaml.h"

namespace {

using namespace inclint;

void checkLocation(const Location& location, std::size_t size) {
  if (location.span.begin > location.span.end || location.span.end > size)
    std::abort();
}

void checkLocations(const dbt::Data& data, std::size_t size) {
  checkLocation(data.location(), size);
  checkLocation(data.text().locate(), size);
  for (const dbt::Data& item : data.items())
    checkLocations(item, size);
  for (const dbt::Data::Entry& entry : data.entries()) {
    checkLocation(entry.keyLocation, size);
    checkLocations(entry.value, size);
  }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const MemoryFileSystem files({{"/schema.yml", std::string(data, data + size)}});
  SourceManager sources(files);
  const dbt::YamlDocument document = dbt::parseYaml(sources.load("/schema.yml"));
  if (document.error)
    checkLocation(document.error->location, size);
  checkLocations(document.root, size);
  return 0;
}
