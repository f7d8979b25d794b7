// The command touches tens of megabytes once and then ends, so page faults would be a quarter of its time. It
// therefore asks for a heap of huge pages. The shared library leaves the heap of MSBuild alone.
#include <cstdlib>

#ifdef __GLIBC__
#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>

#include <climits>
#include <cstddef>
#include <memory>

namespace {

[[gnu::constructor]] void use_huge_pages() {
    constexpr int megabyte = 1 << 20;
    constexpr int largest_block = 32 * megabyte;  // The most that glibc allows.
    constexpr int room = 1024 * megabyte;         // Only addresses, until they are touched.
    mallopt(M_MMAP_THRESHOLD, largest_block);
    mallopt(M_TRIM_THRESHOLD, INT_MAX);
    mallopt(M_TOP_PAD, room);

    void* start = sbrk(0);
    // The volatile keeps the compiler from dropping the allocation that makes the heap grow.
    void* volatile block = std::malloc(megabyte);  // NOLINT(*-no-malloc, *-owning-memory)
    std::free(block);                              // NOLINT(*-no-malloc, *-owning-memory)
    // Where that much was refused, later requests must not ask for it again.
    mallopt(M_TOP_PAD, largest_block);
    auto size = static_cast<std::size_t>(static_cast<char*>(sbrk(0)) - static_cast<char*>(start));
    if (std::align(static_cast<std::size_t>(getpagesize()), 1, start, size) != nullptr) {
        madvise(start, size, MADV_HUGEPAGE);
    }
}

}  // namespace
#endif
