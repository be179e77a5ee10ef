#include "codegen/diagnostics/limits.h"

#include "support/os/clock.h"

#define MOST_MEGABYTES 1024
#define MOST_SECONDS 20

#define QUOTED(text) #text
#define TOO_LARGE(amount) "the kernel is too large: translating it takes more than " QUOTED(amount)
#define ADVICE "split it into several kernels"

void limits_impose(struct arena *arena, int64_t spent)
{
    arena->limit = (size_t)MOST_MEGABYTES << 20;
    arena->clock = clock_work;
    arena->deadline = clock_work() + MILLISECOND * 1000 * MOST_SECONDS - spent;
}

const struct refusal *limits_lift(struct arena *arena)
{
    static const struct refusal of_memory = {.reason = TOO_LARGE(MOST_MEGABYTES) " MB of memory",
                                             .advice = ADVICE};
    static const struct refusal of_time = {.reason = TOO_LARGE(MOST_SECONDS) " seconds",
                                           .advice = ADVICE};
    arena->limit = 0;
    arena->deadline = 0;
    if (arena->shortage == ARENA_NO_MEMORY)
        return NULL;
    return arena->shortage == ARENA_OVER_LIMIT ? &of_memory : &of_time;
}
