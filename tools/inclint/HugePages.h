#pragma once

namespace inclint::cli {

/// Has the allocator ask for huge pages once the heap is large, which spares a large project most of its page faults.
/// A small run would only waste them. Call once, before any thread starts. It does nothing without tcmalloc.
void useHugePages();

}  // namespace inclint::cli
