/* Time for the launcher's decisions, in nanoseconds. */
#ifndef RUNTIME_LAUNCH_CLOCK_H
#define RUNTIME_LAUNCH_CLOCK_H

#include <stdint.h>
#include <time.h>

#define MICROSECOND INT64_C(1000)
#define MILLISECOND INT64_C(1000000)

static inline int64_t clock_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000 * MILLISECOND + now.tv_nsec;
}

#endif
