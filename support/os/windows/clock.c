/* The performance counter, and a thread's own times. */
#include "support/os/clock.h"

#include <windows.h>

int64_t clock_now(void)
{
    const int64_t second = 1000 * MILLISECOND;
    LARGE_INTEGER ticks;
    LARGE_INTEGER rate;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&rate);
    return ticks.QuadPart / rate.QuadPart * second +
           ticks.QuadPart % rate.QuadPart * second / rate.QuadPart;
}

static int64_t nanoseconds_of(FILETIME time)
{
    return ((int64_t)time.dwHighDateTime << 32 | time.dwLowDateTime) * 100;
}

int64_t clock_work(void)
{
    FILETIME started;
    FILETIME ended;
    FILETIME in_kernel = {0};
    FILETIME in_program = {0};
    GetThreadTimes(GetCurrentThread(), &started, &ended, &in_kernel, &in_program);
    return nanoseconds_of(in_kernel) + nanoseconds_of(in_program);
}
