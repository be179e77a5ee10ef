/* Holds up exit() in a handler. */
#include "support/os/exit_delay.h"

#include "support/os/clock.h"
#include "support/os/thread.h"

#define LONGEST_DELAY (10000 * MILLISECOND)

static bool (*_Atomic question)(void);

/* It may be registered many times, and those share one deadline. */
static void wait_until_safe(void)
{
    static int64_t deadline;
    deadline = deadline ? deadline : clock_now() + LONGEST_DELAY;
    while (question() && clock_now() < deadline) {
        thread_sleep(MILLISECOND);
    }
}

void exit_delay(int (*at_exit)(void (*handler)(void)), bool (*is_unsafe)(void))
{
    question = is_unsafe;
    at_exit(wait_until_safe);
}
