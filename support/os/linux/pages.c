/* Many distributions give transparent huge pages only to memory that asks for them. */
#include "support/os/pages.h"

#include <stdint.h>
#include <sys/mman.h>

enum { HUGE_PAGE = 2 << 20 };

void pages_expect_filling(void *bytes, size_t size)
{
    size_t skipped = -(uintptr_t)bytes % HUGE_PAGE;
    if (size >= skipped + HUGE_PAGE) {
        (void)madvise((char *)bytes + skipped, (size - skipped) / HUGE_PAGE * HUGE_PAGE,
                      MADV_HUGEPAGE);
    }
}
