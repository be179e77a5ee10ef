/* Advice on the pages behind the process's memory. */
#ifndef SUPPORT_OS_PAGES_H
#define SUPPORT_OS_PAGES_H

#include <stddef.h>

/* Says that all these bytes are about to be written. If they are new, the system may then supply
 * them in a few huge pages, where a fault for each small one would cost more than the writing. */
void pages_expect_filling(void *bytes, size_t size);

#endif
