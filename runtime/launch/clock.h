/* Time for the launcher's decisions, in nanoseconds. */
#ifndef RUNTIME_LAUNCH_CLOCK_H
#define RUNTIME_LAUNCH_CLOCK_H

#include <stdint.h>
#include <time.h>

#define MICROSECOND INT64_C(1000)
#define MILLISECOND INT64_C(1000000)

static inline int64_t clock_read(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return now.tv_sec * 1000 * MILLISECOND + now.tv_nsec;
}

static inline int64_t clock_now(void)
{
    return clock_read(CLOCK_MONOTONIC);
}

/* Runs only while this thread does, so it tells work from waiting. */
static inline int64_t clock_work(void)
{
    return clock_read(CLOCK_THREAD_CPUTIME_ID);
}

#endif
