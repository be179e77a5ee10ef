/* Time in nanoseconds, from an arbitrary start. */
#ifndef SUPPORT_OS_CLOCK_H
#define SUPPORT_OS_CLOCK_H

#include <stdint.h>

#define MICROSECOND INT64_C(1000)
#define MILLISECOND INT64_C(1000000)

int64_t clock_now(void);

/* Runs only while this thread does, so it tells work from waiting. */
int64_t clock_work(void);

#endif
