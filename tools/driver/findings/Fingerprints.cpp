#include "tools/driver/findings/Fingerprints.h"

#include "frontend/basic/Format.h"

namespace inclint::cli {
namespace {

/// FNV-1a, which is the same on every platform.
class StableHash {
 public:
  StableHash& add(std::string_view text) {
    for (const char byte : text)
      mix(static_cast<unsigned char>(byte));
    return add(static_cast<std::uint64_t>(text.size()));
  }
  StableHash& add(std::uint64_t number) {
    for (int shift = 0; shift < 64; shift += 8)
      mix((number >> shift) & 0xffU);
    return *this;
  }
  std::uint64_t value() const { return state_; }

 private:
  void mix(std::uint64_t byte) { state_ = (state_ ^ byte) * 0x100000001b3U; }

  std::uint64_t state_ = 0xcbf29ce484222325U;
};

}  // namespace

std::string Fingerprinter::next(const Finding& finding, std::string_view project, std::string_view owner) {
  StableHash hash;
  hash.add(finding.rule).add(project).add(finding.subject).add(owner);
  const std::uint64_t occurrence = occurrences_[hash.value()]++;
  return format("{:016x}", hash.add(occurrence).value());
}

}  // namespace inclint::cli
