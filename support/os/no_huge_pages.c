/* Outside Linux, huge pages are chosen when memory is allocated, and that is up to the driver. */
#include "support/os/pages.h"

void pages_expect_filling(void *bytes, size_t size)
{
    (void)bytes, (void)size;
}
