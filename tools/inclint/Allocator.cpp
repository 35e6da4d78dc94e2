// Replaces `operator new` with per-thread free lists. Parsing YAML, Jinja and SQL makes millions of short-lived
// objects, and this is measurably quicker for them than glibc's allocator. Small blocks are reused but never given
// back.

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <new>

#ifdef __has_feature
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#define INCLINT_SANITIZED
#endif
#endif

// Sanitizers need their own allocator, and only glibc's has been measured against this one.
#if defined(__GLIBC__) && !defined(INCLINT_SANITIZED) && !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)

#include <sys/mman.h>

namespace inclint {
namespace {

/// A block is its size class, in the last bytes before an aligned address, and then what the caller gets.
class FreeLists {
 public:
  void* take(std::size_t size) {
    if (size > kLargestBlock - kHeader)
      return takeLarge(size);
    std::size_t sizeClass = (size + kHeader + kAlignment - 1) / kAlignment;
    if (sizeClass > kExactClasses) {
      // Rounds up to one of four sizes between two powers of two.
      const std::size_t step = std::bit_floor(sizeClass) / 4;
      sizeClass = (sizeClass + step - 1) & ~(step - 1);
    }
    void*& first = free_[sizeClass];
    if (first == nullptr)
      return carve(sizeClass);
    void* block = first;
    first = *static_cast<void**>(block);
    __builtin_prefetch(first);  // Freed blocks are scattered, so the next is seldom in the cache.
    return block;
  }

  /// A block that another thread made joins this thread's lists.
  void give(void* block) {
    const std::size_t sizeClass = classOf(block);
    if (sizeClass == kLarge) {
      std::free(static_cast<char*>(block) - kAlignment);
      return;
    }
    *static_cast<void**>(block) = free_[sizeClass];
    free_[sizeClass] = block;
  }

 private:
  static constexpr std::size_t kAlignment = __STDCPP_DEFAULT_NEW_ALIGNMENT__;
  static constexpr std::size_t kHeader = sizeof(std::size_t);
  static constexpr std::size_t kExactClasses = 32;
  static constexpr std::size_t kLargestBlock = std::size_t{32} << 10;
  static constexpr std::size_t kLarge = 0;
  static constexpr std::size_t kChunkBytes = std::size_t{256} << 10;
  static constexpr std::size_t kHugeChunkBytes = std::size_t{16} << 20;
  static constexpr std::size_t kPageBytes = std::size_t{64} << 10;  ///< A multiple of the page size of any system.

  static std::size_t& classOf(void* block) { return *(static_cast<std::size_t*>(block) - 1); }

  /// `size` bytes at an aligned address, with room for a header before them.
  static char* fromSystem(std::size_t size) {
    void* memory = size + kAlignment > size ? std::malloc(size + kAlignment) : nullptr;
    if (memory == nullptr)
      throw std::bad_alloc();
    return static_cast<char*>(memory) + kAlignment;
  }

  static void* takeLarge(std::size_t size) {
    char* block = fromSystem(size);
    classOf(block) = kLarge;
    return block;
  }

  /// Huge pages spare a large project most of its page faults and TLB misses. A small run would only waste them.
  void addChunk() {
    const bool huge = taken_ >= kHugeChunkBytes;
    left_ = huge ? kHugeChunkBytes : kChunkBytes;
    next_ = fromSystem(left_);
    taken_ += left_;
    if (huge) {
      const std::size_t skipped = -reinterpret_cast<std::uintptr_t>(next_) % kPageBytes;
      madvise(next_ + skipped, left_ - skipped, MADV_HUGEPAGE);
    }
  }

  void* carve(std::size_t sizeClass) {
    const std::size_t size = sizeClass * kAlignment;
    if (left_ < size)
      addChunk();
    char* block = next_;
    next_ += size;
    left_ -= size;
    classOf(block) = sizeClass;
    return block;
  }

  std::array<void*, (kLargestBlock / kAlignment) + 1> free_{};  ///< By size class, which is the size over `kAlignment`.

  char* next_ = nullptr;
  std::size_t left_ = 0;
  std::size_t taken_ = 0;
};

FreeLists& freeLists() {
  constinit thread_local FreeLists lists;
  return lists;
}

}  // namespace
}  // namespace inclint

// The standard library's forms for arrays and `nothrow` call these.
void* operator new(std::size_t size) {
  return inclint::freeLists().take(size);
}

void operator delete(void* block) noexcept {
  if (block != nullptr)
    inclint::freeLists().give(block);
}

void operator delete(void* block, std::size_t /*size*/) noexcept {
  operator delete(block);
}

#endif
